/** Says what is wrong with a field for a number of rows, columns or marks in a row, if anything is. */
export function complaintAbout(field: HTMLInputElement): string {
  field.setAttribute("aria-invalid", String(!field.validity.valid));
  if (field.validity.valid) return "";
  const label = field.labels?.[0]?.textContent.trim();
  return `${label}: give a whole number from ${field.min} to ${field.max}.`;
}

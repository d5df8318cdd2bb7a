//! Encodings other than UTF-8. Their tables would be a third of the page, whose text needs none.

#[derive(Clone, Copy)]
pub(super) enum Encoding {
    Utf8,
    Utf16Le,
    Utf16Be,
}

#[cfg(feature = "encodings")]
pub(super) type Utf8<R> = encoding_rs_io::DecodeReaderBytes<R, Vec<u8>>;

#[cfg(feature = "encodings")]
pub(super) fn to_utf8<R: std::io::Read>(input: R, from: Encoding) -> Option<Utf8<R>> {
    let encoding = match from {
        Encoding::Utf8 => None,
        Encoding::Utf16Le => Some(encoding_rs::UTF_16LE),
        Encoding::Utf16Be => Some(encoding_rs::UTF_16BE),
    };
    Some(
        encoding_rs_io::DecodeReaderBytesBuilder::new()
            .encoding(encoding)
            .utf8_passthru(true)
            .strip_bom(true)
            .build(input),
    )
}

/// A line that is not UTF-8 most likely comes from Windows.
#[cfg(feature = "encodings")]
pub(super) fn from_legacy(bytes: &[u8]) -> String {
    encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0.into()
}

#[cfg(not(feature = "encodings"))]
pub(super) type Utf8<R> = R;

#[cfg(not(feature = "encodings"))]
pub(super) fn to_utf8<R>(input: R, from: Encoding) -> Option<R> {
    matches!(from, Encoding::Utf8).then_some(input)
}

#[cfg(not(feature = "encodings"))]
pub(super) fn from_legacy(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into()
}

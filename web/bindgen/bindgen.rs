//! `wasm-bindgen`, as a member of the workspace, so that the lock file keeps it at the version
//! that the binding was built with and nothing needs installing.

fn main() -> anyhow::Result<()> {
    let [_, module, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        anyhow::bail!("give the WebAssembly module, and the folder to write to");
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen
        .input_path(module)
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .generate(folder)
}

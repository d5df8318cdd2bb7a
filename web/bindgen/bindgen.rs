//! `wasm-bindgen`, as a member of the workspace, so that the lock file keeps it at the version
//! that the binding was built with and nothing needs installing. It also writes the TypeScript types
//! of all that crosses as JSON.

use std::path::Path;

use noughts::faces::{Action, Answer, Scene, Step, StudyScene, Verdict};
use ts_rs::{Config, TS};

fn main() -> anyhow::Result<()> {
    let [_, folder, modules @ ..] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        anyhow::bail!("give the folder to write to, and the WebAssembly modules");
    };
    let config = Config::new().with_out_dir(Path::new(folder).join("types"));
    let for_games = [Action::export_all, Answer::export_all, Scene::export_all];
    let for_studies = [Step::export_all, StudyScene::export_all, Verdict::export_all];
    for export in for_games.into_iter().chain(for_studies) {
        export(&config)?;
    }
    modules.iter().try_for_each(|module| {
        wasm_bindgen_cli_support::Bindgen::new()
            .input_path(module)
            .web(true)?
            .typescript(true)
            .omit_default_module_path(true)
            .remove_name_section(true)
            .generate(folder)
    })
}

//! The grader as the page that checks solutions uses it. The page supplies Python, and no rule.

use noughts_grader::{
    Code, Commands, Error, Exercise, Judge, Listener, Program, RUNNER, Runner, Submission,
    TaskStatus, Workplace, feedback_section,
};
use wasm_bindgen::prelude::*;

/// Where the game is, from the page that shows a report.
const GAME: &str = "./";

#[wasm_bindgen(typescript_custom_section)]
const PYTHON: &str = "
export interface Python {
  install(name: string, source: string): void;
  write(path: string, content: Uint8Array): void;
  exchange(request: string, hear: (line: string) => string | undefined): void;
}";

#[wasm_bindgen]
extern "C" {
    /// An interpreter that runs `noughts_browser.py`.
    #[wasm_bindgen(typescript_type = "Python")]
    pub type Python;

    /// Adds one of the runner's modules.
    #[wasm_bindgen(method)]
    fn install(this: &Python, name: &str, source: &str);

    /// Adds one of the student's files.
    #[wasm_bindgen(method)]
    fn write(this: &Python, path: &str, content: &[u8]);

    #[wasm_bindgen(method, js_name = exchange)]
    fn send(this: &Python, request: &str, hear: &mut dyn FnMut(String) -> Option<String>);
}

impl Runner for &Python {
    fn exchange(&mut self, request: &str, hear: Listener) -> Result<(), Error> {
        self.send(request, &mut |line| hear(&line));
        Ok(())
    }
}

impl Workplace for &Python {
    fn build(
        &mut self,
        start: &str,
        _: Commands,
    ) -> Result<Result<Box<dyn Program + '_>, String>, Error> {
        Err(Error::Refused(format!(
            "{start} needs a compiler or a command, and this page has only Python. Run noughts grade on a computer"
        )))
    }
}

/// What a student has given the page.
#[wasm_bindgen]
pub struct Work {
    files: Vec<(String, Vec<u8>)>,
    pasted: Option<String>,
    exercise: Option<Vec<u8>>,
}

/// What the page shows of a report.
#[wasm_bindgen(getter_with_clone)]
pub struct Feedback {
    /// The report, or why there is none.
    pub text: String,
    /// Whether there is a report, in which case the text is HTML.
    #[wasm_bindgen(js_name = isGraded)]
    pub is_graded: bool,
    /// Whether every task passed.
    #[wasm_bindgen(js_name = isFaultless)]
    pub is_faultless: bool,
}

#[wasm_bindgen]
impl Work {
    /// Without a pasted text, the work is the files that are added. Without a teacher's exercise
    /// file, it is graded by the built-in exercise that it answers.
    #[wasm_bindgen(constructor)]
    pub fn new(pasted: Option<String>, exercise: Option<Vec<u8>>) -> Work {
        Work { files: Vec::new(), pasted, exercise }
    }

    /// Adds a Python file, a notebook or a zip.
    pub fn add(&mut self, name: String, content: Vec<u8>) {
        self.files.push((name, content));
    }

    /// Whether the code or the exercise has that word in it.
    pub fn mentions(&self, word: &str) -> bool {
        let files = self.submission().files(&Code::default()).unwrap_or_default();
        let mut texts = files.iter().map(|(_, content)| content).chain(&self.exercise);
        texts.any(|content| encoding_rs::UTF_8.decode(content).0.contains(word))
    }

    fn submission(&self) -> Submission {
        match &self.pasted {
            Some(text) => Submission::pasted(text),
            None => Submission::of_files(&self.files),
        }
    }

    /// Runs every check.
    pub fn grade(&self, mut python: &Python) -> Result<Feedback, JsError> {
        let judge = Judge::new(match &self.exercise {
            Some(content) => vec![Exercise::read(content)?],
            None => Exercise::all_built_in(),
        });
        let report = self.submission().files(&judge.code()).and_then(|files| {
            RUNNER.iter().for_each(|(name, source)| python.install(name, source));
            files.iter().for_each(|(path, content)| python.write(path, content));
            judge.judge(&files, &mut python, None)
        });
        Ok(match report {
            Ok(report) => Feedback {
                text: feedback_section(&report, GAME),
                is_graded: true,
                is_faultless: report.tasks.iter().all(|it| it.status == TaskStatus::Passed),
            },
            Err(error) => Feedback { text: advice(error), is_graded: false, is_faultless: false },
        })
    }
}

fn advice(error: Error) -> String {
    match error {
        Error::NoExercise(why) => {
            format!("{why}. Check the names of your functions, or give your teacher's .toml file")
        }
        _ => error.to_string(),
    }
}

/// Whether a TOML file is meant as an exercise.
#[wasm_bindgen(js_name = isExercise)]
pub fn is_exercise(content: &[u8]) -> bool {
    Exercise::is_meant_by(content)
}

/// The name of the exercise in a teacher's file, then those of its tasks.
#[wasm_bindgen(js_name = outlineOf)]
pub fn outline_of(exercise: &[u8]) -> Result<Vec<String>, JsError> {
    let exercise = Exercise::read(exercise)?;
    Ok([exercise.name()].into_iter().chain(exercise.task_names()).map(String::from).collect())
}

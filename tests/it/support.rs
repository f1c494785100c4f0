//! A sandbox runs the real binary in a folder of its own.

use std::collections::BTreeMap;
use std::path::Path;

use assert_cmd::assert::Assert;

pub const DUEL: &str = r#"rules = "tcod"
battles = 300

[a]
species = "Gengar"
moves = ["Hypnosis", "Sludge Bomb", "Confuse Ray"]
policy = "random"

[b]
species = "Machamp"
moves = ["Stone Edge", "Bullet Seed", "Chill"]
policy = "random"
"#;

pub const ROSTER_FILES: [(&str, &str); 3] = [
    (
        "sets.csv",
        "species,moves\nGengar,Hypnosis/Shadow Ball\nMachamp,Stone Edge/Bulk Up\nLapras,Surf/Sing\nMew,Psychic/Recover\n",
    ),
    ("league.toml", "rules = 'cap'\nplay = 'quick'\nroster = 'sets.csv'"),
    (
        "slate.toml",
        "rules = 'tcod'\nplay = 'quick'\nroster = 'sets.csv'\n[[item]]\nid = 'sleep'\nyes = { sleep.decay = 40 }\n\
         [[item]]\nid = 'crits'\nyes = { crit.bonus_cap = 0 }",
    ),
];

/// Names the files that differ, since their bytes would fill the screen.
#[track_caller]
pub fn assert_same(found: &BTreeMap<String, Vec<u8>>, expected: &BTreeMap<String, Vec<u8>>, case: &str) {
    let differing: Vec<_> =
        found.keys().chain(expected.keys()).filter(|it| found.get(*it) != expected.get(*it)).collect();
    assert!(differing.is_empty(), "{case}: {differing:?}");
}

/// Replaces words in a JSON string, which must have them.
#[track_caller]
pub fn replace_in(text: &mut serde_json::Value, old: &str, new: &str) {
    assert!(text.as_str().unwrap().contains(old), "{old}");
    *text = text.as_str().unwrap().replace(old, new).into();
}

pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| std::fs::write(sandbox.0.path().join(name), text).unwrap());
        sandbox
    }

    pub fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), text).unwrap();
    }

    /// Copies a folder with its subfolders here.
    pub fn copy_in(&self, from: &Path, to: &str) {
        for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
            let name = format!("{to}/{}", entry.file_name().to_string_lossy());
            match entry.path().is_dir() {
                true => self.copy_in(&entry.path(), &name),
                false => self.write(&name, std::fs::read(entry.path()).unwrap()),
            }
        }
    }

    pub fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_slice(&std::fs::read(self.path(name)).unwrap()).unwrap()
    }

    /// Reads a folder's files, without what its manifest says of how and when they were made.
    pub fn results(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let (mut files, mut manifest) = (self.files(folder), self.json(&format!("{folder}/manifest.json")));
        ["seconds", "finished_unix", "threads"].iter().for_each(|&key| manifest[key] = serde_json::Value::Null);
        files.insert("manifest.json".to_owned(), manifest.to_string().into());
        files
    }

    /// Arguments are parted by spaces, and `_` stands for a space inside a name.
    pub fn run(&self, arguments: &str) -> Assert {
        let spaced =
            |word: &str| if word.starts_with(char::is_uppercase) { word.replace('_', " ") } else { word.to_owned() };
        assert_cmd::Command::new(env!("CARGO_BIN_EXE_asbsim"))
            .current_dir(self.0.path())
            .args(arguments.split(' ').map(spaced))
            .assert()
    }

    /// Runs lines as a user would paste them into `sh`, and stops at the first that fails.
    pub fn paste(&self, lines: &str) -> Assert {
        let mut shell = assert_cmd::Command::new("sh");
        let script = format!("asbsim() {{ \"$0\" \"$@\"; }}\n{lines}");
        shell.current_dir(self.0.path()).args(["-ec", &script, env!("CARGO_BIN_EXE_asbsim")]).assert()
    }

    /// Changes a JSON file of a shard or a partial as another release might have written it, with a true checksum.
    pub fn rewrite(&self, folder: &str, name: &str, change: impl Fn(&mut serde_json::Value)) {
        let (mut value, mut manifest) =
            (self.json(&format!("{folder}/{name}")), self.json(&format!("{folder}/manifest.json")));
        change(&mut value);
        manifest["saved"]["crc32"][name] = crc32fast::hash(value.to_string().as_bytes()).into();
        self.write(&format!("{folder}/{name}"), value.to_string());
        self.write(&format!("{folder}/manifest.json"), manifest.to_string());
    }

    /// Returns what a command that must succeed prints.
    pub fn output(&self, arguments: &str) -> String {
        String::from_utf8(self.run(arguments).success().get_output().stdout.clone()).unwrap()
    }

    /// Returns what a command that must succeed says on the side.
    pub fn warnings(&self, arguments: &str) -> String {
        String::from_utf8(self.run(arguments).success().get_output().stderr.clone()).unwrap()
    }

    /// Returns what a command says as it refuses its input.
    pub fn refusal(&self, arguments: &str) -> String {
        String::from_utf8(self.run(arguments).code(2).stdout("").get_output().stderr.clone()).unwrap()
    }

    pub fn rows(&self, path: &str) -> Vec<BTreeMap<String, String>> {
        csv::Reader::from_path(self.0.path().join(path)).unwrap().deserialize().map(Result::unwrap).collect()
    }

    /// Reads every file under a folder, by its path from there.
    pub fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let entries = std::fs::read_dir(self.0.path().join(folder)).unwrap().map(|entry| entry.unwrap().path());
        let name = |path: &Path| path.file_name().unwrap().to_string_lossy().into_owned();
        let contents = |path: std::path::PathBuf| match path.is_dir() {
            true => self
                .files(&format!("{folder}/{}", name(&path)))
                .into_iter()
                .chain([(String::new(), Vec::new())])
                .map(|(inner, bytes)| (format!("{}/{inner}", name(&path)), bytes))
                .collect(),
            false => vec![(name(&path), std::fs::read(&path).unwrap())],
        };
        entries.flat_map(contents).collect()
    }
}

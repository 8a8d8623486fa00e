//! Python.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;

use super::{Build, Shape};
use crate::native::launch::Launch;
use crate::{Error, loader};

const OPTIONS: [&str; 3] = ["-B", "-X", "utf8"];

impl Build<'_> {
    pub(super) fn python(&self) -> Result<Launch, Error> {
        self.write(self.copy, self.source)?;
        self.write("rowgames_loader.py", loader::PYTHON)?;
        self.write("harness.py", include_str!("harness/harness.py"))?;
        let python = self.real_python()?;
        let launch = self.limited_launch(&python).arguments(OPTIONS).arguments(["harness.py"]);
        Ok(match self.shape {
            Shape::Method(game) => launch
                .arguments(["method".as_ref(), self.original.as_os_str()])
                .arguments([game.method, game.snake_case_method]),
            Shape::Program => {
                let mut command = Command::new(python);
                self.compile(command.args(OPTIONS).args(["harness.py", "compile", self.copy]))?;
                launch.arguments(["program".as_ref(), self.original.as_os_str()])
            }
        })
    }

    /// A version manager's stand-in can take longer to start than Python does.
    fn real_python(&self) -> Result<PathBuf, Error> {
        let found = self.folder.join("python.txt");
        let mut ask = Command::new(&self.tool);
        ask.args(["-c", "import os, sys; sys.stdout.buffer.write(os.fsencode(sys.executable))"]);
        self.run_tool(ask.stdout(File::create(&found)?), "Python 3 does not start; install it")?;
        let real = fs::read_to_string(found).map(PathBuf::from).ok().filter(|real| real.is_file());
        Ok(real.unwrap_or_else(|| self.tool.clone()))
    }
}

"""--profile. Each script works until it has used some CPU time, so nothing depends on the machine's speed."""

from xml.etree import ElementTree

from support import TUSK, Case, run

SCRIPT = """<?php
function used() { $usage = getrusage(); return $usage['ru_utime.tv_sec'] + $usage['ru_utime.tv_usec'] / 1e6; }
function spin() { for ($i = 0; $i < 1000000; ++$i); }
function digest() { hash_pbkdf2('md5', 'a', 'b', 5000); }
while (used() < 0.2) spin();
while (used() < 0.4) digest();
chdir('/');
exit('done');
"""


class Profile(Case):
    def test_folded_stacks_name_functions_lines_and_builtins(self) -> None:
        for jit in ("on", "off"):
            output = run(TUSK, "-d", f"tusk.jit={jit}", "--profile=out", self.script(SCRIPT), cwd=self.folder)
            self.assertEqual(output, "done")
            lines = (self.folder / "out").read_text().splitlines()
            times = {stack: int(time) for stack, _, time in (line.rpartition(" ") for line in lines)}
            self.assertGreater(times["{script} (script.php:5);spin (script.php:3)"], 100)
            self.assertGreater(times["{script} (script.php:6);digest (script.php:4);hash_pbkdf2"], 100)

    def test_a_flame_graph_keeps_names_as_text(self) -> None:
        script = self.script(SCRIPT).rename(self.folder / "<a&b>.php")
        run(TUSK, f"--profile={self.folder}/out.svg", script)
        titles = [title.text or "" for title in ElementTree.parse(self.folder / "out.svg").findall(".//{*}title")]
        self.assertTrue(any(title.startswith("spin (<a&b>.php:3): ") for title in titles))

    def test_the_time_limit_still_holds(self) -> None:
        output = run(TUSK, f"--profile={self.folder}/out", "-r", "set_time_limit(1); for (;;);", status=255)
        self.assertIn("Maximum execution time", output)

    def test_a_bad_destination_is_refused_before_the_script_runs(self) -> None:
        script = self.script("<?php echo 'ran';")
        self.assertRegex(run(TUSK, f"--profile={self.folder}/no/out", script, status=1), "No such file or directory\n$")
        self.assertIn("name of a script", run(TUSK, "--profile", script, status=1))
        self.assertEqual(run(TUSK, script), "ran")

"""--dump. With UPDATE=1 the golden files are written anew."""

import json
import os
from pathlib import Path
from xml.etree import ElementTree

from support import TUSK, Case, run

GOLDEN = Path(__file__).parent / "golden"
STAGES = ("tokens", "ast", "bytecode", "classes")


class Dumps(Case):
    def test_each_form_matches_its_golden_file(self) -> None:
        for stage in STAGES:
            for form in ("text", "json") + ("dot",) * (stage != "tokens"):
                with self.subTest(stage=stage, form=form):
                    dump = run(TUSK, f"--dump={stage}", f"--format={form}", "shapes.php", cwd=GOLDEN)
                    golden = GOLDEN / f"{stage}.{form.replace('text', 'txt')}"
                    if os.environ.get("UPDATE"):
                        golden.write_text(dump, encoding="utf-8")
                    self.assertEqual(dump, golden.read_text(encoding="utf-8"))
                    if form == "json":
                        self.assertTrue(json.loads(dump))

    def test_source_stays_text_and_does_not_run(self) -> None:
        script = self.script(
            b"<?php class A { public $a = '\"]<b>&lt;\xff\0'; }\r\nfunction f($a = 1, $b) {} touch('ran');"
        )
        for stage in STAGES:
            self.assertTrue(json.loads(run(TUSK, f"--dump={stage}", "--format=json", script, cwd=self.folder)))
        for stage in STAGES[1:]:
            svg = run("dot", "-Tsvg", stdin=run(TUSK, f"--dump={stage}", "--format=dot", script, cwd=self.folder))
            if stage != "bytecode":
                self.assertIn("]<b>&lt;", "".join(ElementTree.fromstring(svg).itertext()))
        self.assertFalse((self.folder / "ran").exists())

    def test_tokens_spell_the_source_even_if_it_does_not_parse(self) -> None:
        source = "#!/bin/php\n<?php if ( 'é'\r\n"
        tokens = json.loads(run(TUSK, "--dump=tokens", "--format=json", self.script(source)))
        self.assertEqual("".join(token["text"] for token in tokens), source)

    def test_a_long_chain_is_dumped(self) -> None:
        script = self.script("<?php echo $a" + " . $a" * 50000 + ";")
        self.assertEqual(len(json.loads(run(TUSK, "--dump=ast", "--format=json", script))), 100003)

    def test_classes_that_cannot_be_linked_say_why(self) -> None:
        script = self.script("<?php class A extends B {} class B extends A {} final class C {} class D extends C {}")
        problems = [cls["problem"] for cls in json.loads(run(TUSK, "--dump=classes", "--format=json", script))]
        self.assertEqual(problems, ["it inherits from itself"] * 2 + [None, "Class D cannot extend final class C"])

    def test_mistakes_are_named(self) -> None:
        script = self.script("<?php if (")
        self.assertIn("Unclosed '('", run(TUSK, "--dump=ast", script, status=255))
        self.assertIn("--dump takes", run(TUSK, "--dump=opcodes", script, status=1))
        self.assertIn("not a graph", run(TUSK, "--dump=tokens", "--format=dot", script, status=1))
        self.assertIn("after the options", run(TUSK, "--dump=ast", script, "--format=json", status=1))

import pytest
from PIL import Image

from showtable.cli import main
from showtable.tools.vector.kits.choose import kit_names, kit_text, kits_for
from showtable.tools.vector.kits.format.kit import read_kit
from showtable.tools.vector.proofs import proofs


@pytest.mark.parametrize("name", kit_names())
def test_a_built_in_kit_is_small_can_be_found_and_passes_its_proofs(name):
    assert len(kit_text(name).encode()) < 16_000
    assert name in kits_for(read_kit(kit_text(name))[0].settings.subjects.split(",")[0], [], [])
    assert all(layout.back.art for layout in read_kit(kit_text(name)))
    assert {proof.name: proof.faults for proof in proofs(name) if proof.faults} == {}


def test_the_command_draws_proofs_and_tells_faults_from_bad_files(tmp_path, capsys):
    file, out = tmp_path / "mine.svg", tmp_path / "proof.png"
    file.write_text(kit_text("balloons"), encoding="utf-8")
    assert main(["kit", str(file), "--only", "2", "--out", str(out)]) == 0
    assert Image.open(out).size == (1600, 900)
    file.write_text(kit_text("balloons").replace('data-rows="2 8"', 'data-rows="2 40"'), encoding="utf-8")
    assert main(["kit", str(file), "--only", "4", "--out", str(out)]) == 3
    assert "40 rows" in capsys.readouterr().out
    file.write_text("<svg><text>7</text></svg>")
    assert main(["kit", str(file)]) == 2

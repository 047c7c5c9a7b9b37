import io
import random
import stat
import tarfile
import zipfile

import pytest
from intake.handins import (
    ASSIGNMENT,
    PPO,
    WORK,
    code,
    download,
    inside,
    notebook,
    read,
    write,
    zipped,
)

from grader.intake import limits, open_download, read_submission


def submissions(found):
    return {entry.student.id: read_submission(entry, ASSIGNMENT) for entry in found.entries}


def altered_zip(name, content="", **fields):
    """A zip whose directory says `fields` of its one member."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr(name, content)
        for field, value in fields.items():
            setattr(archive.infolist()[0], field, value)
    return stream.getvalue()


def tar_with(name, **fields):
    member = tarfile.TarInfo(name)
    for field, value in fields.items():
        setattr(member, field, value)
    return member.tobuf() + bytes(2048)


def nested(depth):
    return zipped({"again.zip": nested(depth - 1)} if depth else WORK)


BAD = {
    "climbs": (zipped({"../ppo.py": PPO}), "climbs out of its folder"),
    "climbs on Windows": (zipped({"a\\..\\..\\ppo.py": PPO}), "climbs out of its folder"),
    "absolute": (zipped({"/tmp/ppo.py": PPO}), "climbs out of its folder"),
    "link": (altered_zip("ppo.py", "../s2/ppo.py", external_attr=stat.S_IFLNK << 16), "is a link"),
    "tar link": (tar_with("ppo.py", type=tarfile.SYMTYPE, linkname="../s2/ppo.py"), "is a link"),
    "oversized": (altered_zip("x.bin", file_size=1 << 30), "limit of 500 MB"),
    "oversized tar": (tar_with("x.bin", size=1 << 30), "limit of 500 MB"),
    "one large file": (altered_zip("a.ipynb", file_size=201 << 20), "limit of 200 MB"),
    "understated": (altered_zip("ppo.py", PPO, file_size=5), "cannot be read"),
    "password": (altered_zip("ppo.py", PPO, flag_bits=1), "password"),
    "nested": (nested(5), "limit of 4 archives"),
    "deep": (zipped({"a/" * 50 + "ppo.py": PPO}), "limit of 40 folders"),
    "long name": (zipped({"a" * 300 + ".py": PPO}), "limit of 255 bytes"),
    "much code": (zipped({"ppo.py": PPO * 40_000}), "limit of 2 MB of code"),
    "truncated": (zipped(WORK)[:-30], "cannot be read"),
    "rar": (b"Rar!\x1a\x07\x01\x00", "not a zip or tar file"),
}


@pytest.mark.parametrize("kind", BAD)
def test_a_bad_archive_is_refused_for_that_student_alone(tmp_path, kind):
    content, cause = BAD[kind]
    found = submissions(download(tmp_path, {"s1.zip": content} | inside("s2", WORK), as_zip=True))
    assert cause in found["s1"].refusal
    assert not found["s1"].sources
    assert found["s2"].homes and not found["s2"].attention


def test_an_entry_cannot_climb_into_another_students_folder(tmp_path):
    tree = {"s1/../s2/ppo.py": "", "../s3.py": PPO} | inside("s1", WORK) | inside("s2", WORK)
    opened = download(tmp_path, tree, as_zip=True)
    found = submissions(opened)
    assert "climbs" in found["s1"].attention[0] and found["s1"].homes
    assert not found["s2"].attention
    assert [item.path for item in opened.unplaced] == ["'../s3.py'"]


def test_links_on_disk_are_never_followed(tmp_path):
    folder = write(tmp_path, inside("s1", WORK) | {"s2": None})
    (folder / "s2" / "ppo.py").symlink_to(folder / "s1" / "ppo.py")
    (folder / "s3").symlink_to(folder / "s1")
    found = submissions(open_download(folder, ASSIGNMENT))
    assert all("is a link" in found[id].refusal and not found[id].sources for id in ("s2", "s3"))


def test_too_many_entries(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "ARCHIVE_ENTRIES", 5)
    found = read(tmp_path, {"hw.zip": zipped({f"{n}.txt": "" for n in range(6)})})
    assert "entries for one archive" in found.refusal


def test_a_copied_library_does_not_crowd_out_the_work(tmp_path):
    library = {f"gym/m{n}.py": "x = 1\n" * 500 for n in range(limits.CODE_FILES + 5)}
    found = read(tmp_path, {"hw.zip": zipped(library | inside("z/z", WORK))})
    assert found.homes["ratio"] == "hw.zip/z/z/ppo.py"
    assert len(found.attention) == 11


def test_a_50_mb_notebook_is_fine(tmp_path):
    cell = code(PPO, outputs=[{"data": {"image/png": "A" * (50 << 20)}}])
    found = read(tmp_path, {"deep_rl.ipynb": notebook(cell)})
    assert found.homes["ratio"] == "deep_rl.ipynb" and not found.attention


def test_large_data_matters_only_if_the_code_names_it(tmp_path):
    large = bytes(3 << 20)
    found = read(tmp_path, {"ppo.py": f"open('a.npy')\n{PPO}", "a.npy": large, "b.npy": large})
    assert found.attention == ("a.npy is over the limit of 2 MB for one data file.",)


def test_names_saved_by_macos_and_old_windows(tmp_path):
    names = {"AAAA.py": "e\u0301x.py".encode(), "BB.py": "éy.py".encode("cp437")}
    content = zipped({"AAAA.py": PPO, "BB.py": PPO})
    for placeholder, raw in names.items():
        content = content.replace(placeholder.encode(), raw)
    found = submissions(open_download(write(tmp_path, {"c.zip": content}) / "c.zip", ASSIGNMENT))
    assert list(found) == ["éx", "éy"]


def test_damage_anywhere_in_an_archive_never_raises(tmp_path):
    rng = random.Random(0)
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w:gz") as archive:
        archive.add(write(tmp_path / "hw", WORK), "hw")
    whole = [zipped(WORK | {"a.ipynb": notebook(PPO)}), stream.getvalue()]
    for _ in range(300):
        content = bytearray(rng.choice(whole))
        for _ in range(3):
            content[rng.randrange(len(content))] = rng.randrange(256)
        found = read(tmp_path, {"hw.zip": bytes(content)})
        assert found.homes or found.attention

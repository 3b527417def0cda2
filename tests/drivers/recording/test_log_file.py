import gzip
import random
import struct

import pytest

from coach.errors import InputError
from drivers.recording import log_file
from drivers.recording.log_file import HEADER, Kind, LogReader, LogWriter, Record

RECORDS = [Record(n, Kind.VISION, random.Random(n).randbytes(n % 7 * 90)) for n in range(2000)]
both_kinds = pytest.mark.parametrize("name", ["a.log", "a.LOG.GZ"])


def written(path, records=RECORDS):
    with LogWriter(path) as writer:
        for record in records:
            writer.write(record)
    return path


def read(path):
    with LogReader(path) as reader:
        return list(reader), reader.cut_short


def test_the_bytes_are_the_leagues(tmp_path):
    path = written(tmp_path / "a.log", [Record(258, Kind.REFEREE, b"hi")])
    rest = bytes.fromhex("00000001 0000000000000102 00000003 00000002")
    assert path.read_bytes() == b"SSL_LOG_FILE" + rest + b"hi"


@both_kinds
def test_records_come_back(tmp_path, name):
    assert read(written(tmp_path / name)) == (RECORDS, False)


@both_kinds
@pytest.mark.parametrize("lost", [3, 1000, 100_003])
def test_a_file_cut_short_is_read_to_the_cut(tmp_path, name, lost):
    path = written(tmp_path / name)
    path.write_bytes(path.read_bytes()[:-lost])
    records, cut_short = read(path)
    assert cut_short
    assert records == RECORDS[: len(records)]
    assert len(records) > 1995 - lost / 250


def test_the_index_and_an_absurd_length_end_the_file(tmp_path):
    indexed = written(tmp_path / "a.log", [*RECORDS[:3], Record(0, Kind.INDEX, b"INDEXED")])
    assert read(indexed) == (RECORDS[:3], False)
    indexed.write_bytes(HEADER + struct.pack(">qii", 0, 4, 2**31 - 1))
    assert read(indexed) == ([], True)


def test_seeking_in_joined_gzip_members(tmp_path, monkeypatch):
    monkeypatch.setattr(log_file, "_SPACING", 70_000)
    data, path = written(tmp_path / "a.log").read_bytes(), tmp_path / "a.gz"
    path.write_bytes(gzip.compress(data[:200_001]) + gzip.compress(data[200_001:]))
    with LogReader(path) as scanner, LogReader(path, twin=scanner) as reader:
        offsets = [scanner.offset, *(scanner.offset for _ in scanner)]
        for number in random.Random(1).sample(range(len(RECORDS)), 100):
            reader.seek(offsets[number])
            assert next(iter(reader)) == RECORDS[number]


@pytest.mark.parametrize("ending", [b"", b"\xff" * 500])
def test_seeking_reaches_the_last_record_before_damage(tmp_path, monkeypatch, ending):
    monkeypatch.setattr(log_file, "_SPACING", 70_000)
    path = written(tmp_path / "a.gz")
    path.write_bytes(path.read_bytes()[:-3] + ending)
    with LogReader(path) as scanner, LogReader(path, twin=scanner) as reader:
        offsets = [scanner.offset, *(scanner.offset for _ in scanner)]
        assert scanner.cut_short
        for number in (1990, 3, 1999):
            reader.seek(offsets[number])
            assert list(reader) == RECORDS[number:]


@both_kinds
@pytest.mark.parametrize("content", [b"", b"t,x,y\n" * 9, b"SSL_LOG_FILE\0\0\0\2"])
def test_other_files_are_refused(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match="not an SSL log"):
        LogReader(tmp_path / name)


def test_a_record_that_only_has_the_type_of_the_index_does_not_end_the_file(tmp_path):
    records = [*RECORDS[:3], RECORDS[3]._replace(kind=Kind.INDEX), *RECORDS[4:9]]
    assert read(written(tmp_path / "a.log", records)) == (records, False)

from hashlib import sha256

import pytest

from tests.released.stored import ED_AND_WOLF, FIRST, SECOND

PINNED = {
    FIRST: "f04028cf146dc3e661aa8aa4c7dc26961de613b9974a949daa4fdd023a6e2794",
    ED_AND_WOLF: "0fd48d33c66b2c4a8ada3130c206ed3f60452ade8d20d53f54e2730ec0b8b4c5",
    SECOND: "26f60fba834274cc1f2189445fdd3e649896c7ac00f59400676d001b98552b18",
}


@pytest.mark.parametrize("folder", PINNED, ids=lambda folder: folder.name)
def test_no_stored_file_has_changed_gone_or_been_added(folder):
    listing = (folder / "SHA256SUMS").read_bytes()
    assert sha256(listing).hexdigest() == PINNED[folder]
    files = [path for path in folder.rglob("*.*") if path.is_file()]
    found = {p.relative_to(folder).as_posix(): sha256(p.read_bytes()).hexdigest() for p in files}
    assert found == {name: digest for digest, name in map(str.split, listing.decode().splitlines())}

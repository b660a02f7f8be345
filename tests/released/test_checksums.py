from hashlib import sha256

from tests.released.stored import RELEASE


def test_no_stored_file_has_changed_gone_or_been_added():
    listing = (RELEASE / "SHA256SUMS").read_bytes()
    pinned = "f04028cf146dc3e661aa8aa4c7dc26961de613b9974a949daa4fdd023a6e2794"
    assert sha256(listing).hexdigest() == pinned
    files = [path for path in RELEASE.rglob("*.*") if path.is_file()]
    found = {p.relative_to(RELEASE).as_posix(): sha256(p.read_bytes()).hexdigest() for p in files}
    assert found == {name: digest for digest, name in map(str.split, listing.decode().splitlines())}

import subprocess

from bs4 import BeautifulSoup
from support import ROOT


def test_the_readmes_command_writes_the_tour():
    subprocess.run([ROOT / "notebooks/run"], check=True)
    page = BeautifulSoup((ROOT / "notebooks/tour.html").read_text(), "html.parser")
    listings = [pre.get_text() for pre in page.select("pre.irview")]
    assert len(listings) == 11 and not any("irview: error" in text for text in listings)
    assert "@gcd(" in listings[1] and "@evaluate(" in listings[4]

from adjudicator.cli import run

run()

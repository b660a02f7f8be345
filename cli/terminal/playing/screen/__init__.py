"""The one screen of `play` and `replay`.

`model.py` turns a key into a new state or an order, and `layout.py` turns that state into lines.
Neither touches a terminal or a log. `app.py` joins them to prompt_toolkit, and `runner.py` joins
them to a table.
"""

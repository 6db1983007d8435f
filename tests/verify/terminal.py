"""terminal.py SCRIPT [KEYS...]: runs a shell script on a terminal, and types each KEYS at the next prompt.

Prints, as JSON, all that the terminal showed and whether it echoes afterwards.
"""

import json
import os
import pty
import re
import sys
import termios

PROMPT = re.compile(rb"(?i)(passphrase|again)[^\n]*: $")

script, *answers = sys.argv[1:]
child, terminal = pty.fork()
if child == 0:
    # The shell outlives a Ctrl-C, and reports the status.
    os.execvp("sh", ["sh", "-c", f'trap : INT; {script}; echo "status $?"'])

shown = b""
while not re.search(rb"status \d+\r\n", shown):
    shown += os.read(terminal, 65536)
    if answers and PROMPT.search(shown):
        # age shows its prompt before it turns the echo off.
        while "age " in script and termios.tcgetattr(terminal)[3] & termios.ECHO:
            pass
        os.write(terminal, answers.pop(0).encode())
echoes = bool(termios.tcgetattr(terminal)[3] & termios.ECHO)
print(json.dumps({"shown": shown.decode(), "echoes": echoes, "untyped": answers}))

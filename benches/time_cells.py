"""Time cells on a fresh kernel: time_cells.py KERNEL REPEATS CELL...

Prints, as the last line, the seconds to launch and then each cell's median seconds.
"""

import statistics
import sys
import time

from jupyter_client.manager import start_new_kernel


def seconds(cell: str) -> float:
    start = time.perf_counter()
    reply = kernel.execute_interactive(cell, output_hook=lambda _: None)
    if reply["content"]["status"] != "ok":
        sys.exit(f"this cell failed: {cell}")
    return time.perf_counter() - start


launched = time.perf_counter()
manager, kernel = start_new_kernel(kernel_name=sys.argv[1])
try:
    times = [time.perf_counter() - launched]
    for cell in sys.argv[3:]:
        first = seconds(cell)
        # Loading a library is timed once, since the second time does nothing.
        repeats = 0 if cell.startswith(":dep") else int(sys.argv[2])
        times.append(statistics.median([first, *(seconds(cell) for _ in range(repeats))]))
finally:
    manager.shutdown_kernel()
print(*times)

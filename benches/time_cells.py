"""Run each argument as a cell on a fresh evcxr kernel, and print the seconds that each takes."""

import sys
import time

from jupyter_client.manager import start_new_kernel

manager, kernel = start_new_kernel(kernel_name="rust")
try:
    kernel.execute_interactive("()", output_hook=lambda _: None)
    for cell in sys.argv[1:]:
        start = time.perf_counter()
        reply = kernel.execute_interactive(cell, output_hook=lambda _: None)
        if reply["content"]["status"] != "ok":
            sys.exit(f"this cell failed: {cell}")
        print(f"{time.perf_counter() - start:.2f}")
finally:
    manager.shutdown_kernel(now=True)

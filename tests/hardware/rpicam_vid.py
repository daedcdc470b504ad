"""A stand-in for rpicam-vid. Its video is whatever a test writes into a pipe, and it dies with that pipe."""

import os
import sys
from pathlib import Path

folder, options = Path(sys.argv[1]), sys.argv[2:]
with (folder / "calls").open("a") as calls:
    print(*options, file=calls)
if "--list-cameras" in options:
    print("Available cameras\n-----------------\n0 : imx708_wide [4608x2592 10-bit RGGB] (/base/soc/i2c0mux)")
    print("    Modes: 'SRGGB10_CSI2P' : 1536x864 [120.13 fps - (768, 432)/3072x1728 crop]")
elif (folder / "unplugged").exists():
    sys.exit("[0:00:07.1] [812]  INFO Camera camera_manager.cpp:327\nERROR: *** no cameras available ***")
elif "--metadata" in options:
    print("ExposureTime=900\nAnalogueGain=1.000000\n")
    print("ExposureTime=24000\nAnalogueGain=2.000000\nDigitalGain=1.000000\nLensPosition=1.050000")
    print("ColourGains=[ 2.100000, 1.700000 ]\nAeLocked=true\n")
else:
    sys.stderr.write("chatter\n" * 20_000)  # more than a pipe holds
    sys.stderr.flush()
    video = os.open(folder / "video", os.O_RDONLY)
    while (piece := os.read(video, 97)) and not piece.endswith(b"die"):
        os.write(1, piece)

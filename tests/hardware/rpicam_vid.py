"""A stand-in for rpicam-vid. Its video is whatever a test writes into a pipe, and it dies with that pipe."""

import os
import sys
from pathlib import Path

MODULE_3 = """[4608x2592 10-bit RGGB] (/base/soc/i2c0mux/i2c@1/imx708@1a)
    Modes: 'SRGGB10_CSI2P' : 1536x864 [120.13 fps - (768, 432)/3072x1728 crop]
                             2304x1296 [56.03 fps - (0, 0)/4608x2592 crop]
                             4608x2592 [14.35 fps - (0, 0)/4608x2592 crop]
"""
LISTING = f"""Available cameras
-----------------
0 : imx708_wide {MODULE_3}
1 : imx708 {MODULE_3}
2 : imx219 [3280x2464 10-bit RGGB] (/base/soc/i2c0mux/i2c@1/imx219@10)
    Modes: 'SRGGB10_CSI2P' : 640x480 [206.65 fps - (1000, 752)/1280x960 crop]
                             1640x1232 [41.85 fps - (0, 0)/3280x2464 crop]
                             1920x1080 [47.57 fps - (680, 692)/1920x1080 crop]
                             3280x2464 [21.19 fps - (0, 0)/3280x2464 crop]

3 : imx477 [4056x3040 12-bit RGGB] (/base/soc/i2c0mux/i2c@1/imx477@1a)
    Modes: 'SRGGB10_CSI2P' : 1332x990 [120.05 fps - (696, 528)/2664x1980 crop]
           'SRGGB12_CSI2P' : 2028x1080 [50.03 fps - (0, 440)/4056x2160 crop]
                             2028x1520 [40.01 fps - (0, 0)/4056x3040 crop]
                             4056x3040 [10.00 fps - (0, 0)/4056x3040 crop]

4 : imx708_noir {MODULE_3}"""
SCAN = [(1, 1.0)] * 21 + [(1, step / 5) for step in range(60)]  # AfState and LensPosition in each frame
FOCUS = {
    "quick": [(2, 1.05)] * 200,
    "scan": [*SCAN, (2, 4.0), (2, 2.0), *[(2, 1.05)] * 119],
    "fail": SCAN + [(3, 1.0)] * 119,
    "hunt": SCAN * 3,
    "fed": [],
}

folder, options = Path(sys.argv[1]), sys.argv[2:]
with (folder / "calls").open("a") as calls:
    print(*options, file=calls)
if "--list-cameras" in options:
    print(LISTING)
elif (folder / "unplugged").exists():
    sys.exit("[0:00:07.1] [812]  INFO Camera camera_manager.cpp:327\nERROR: *** no cameras available ***")
elif "--metadata" in options:
    focus = (folder / "focus").read_text() if (folder / "focus").exists() else "quick"
    for frame, (state, lens) in enumerate(FOCUS[focus]):
        print(f"ExposureTime={24000 if frame > 9 else 900}\nAnalogueGain=2.000000\nDigitalGain=1.000000")
        print(f"AfState={state}\nLensPosition={lens:f}\nColourGains=[ 2.100000, 1.700000 ]\n", flush=True)
    video = os.open(folder / "video", os.O_RDONLY)
    while focus == "fed" and (piece := os.read(video, 97)):
        os.write(1, piece)
else:
    sys.stderr.write("chatter\n" * 20_000)  # more than a pipe holds
    sys.stderr.flush()
    video = os.open(folder / "video", os.O_RDONLY)
    while (piece := os.read(video, 97)) and not piece.endswith(b"die"):
        os.write(1, piece)

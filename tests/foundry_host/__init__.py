"""A stand-in for Foundry VTT, which is licensed software that the tests cannot run.

It is written from public facts, and knows nothing of our module but its manifest. Each behaviour names its source:

    [types]   foundry-vtt-types 13.346 beta, paths under src/foundry/; [types 14] is its main branch at 13e58d21
    [5e]      foundryvtt/dnd5e release-5.3.3, paths under module/
    [5e 6]    foundryvtt/dnd5e development commits 5c0a5442 and 137b9a60: no release
    [TFT]     pumbers/fantasytrip-foundryvtt 1.2.0, paths under src/module/
    [DSN]     Dice So Nice 5.1.6, module/Dice3D.js and main.js
    [wiki]    foundry-vtt-community/wiki.js, development/api/sockets.md; with farling42/foundryvtt-socketlib
    [assumed] no public source settles it. The checklist in docs/foundry.md tries these first
"""

"""Replays to a page, a GIF or a PNG. How one step looks belongs to its problem's folder.

document   one HTML file that needs nothing else
page       the player, around one or two plays
pictures   a PNG of one step, or a GIF of many
stills     the page of a contest's own pictures
saving     plays to whichever of those a file's suffix names
assets/    the style sheets and scripts of those pages, the report and the demo's index
"""

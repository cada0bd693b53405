"""Mind Strike and Speed Strike: numbered pieces that split, meld and storm a castle."""

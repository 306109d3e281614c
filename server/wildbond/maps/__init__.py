"""Maps as files and pictures: Foundry's scene exports in, drawings out."""

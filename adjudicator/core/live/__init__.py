"""What games with no turns share: sheets, a clock made of posts, news and private notes."""

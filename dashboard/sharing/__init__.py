"""Taking a public club's pages elsewhere: previews in chats, embeds, and a static website."""

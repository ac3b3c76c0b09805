"""The rights walk's steps for a file with several characters in it."""


async def one_of_several(walk):
    ann, odd = walk.ann, "".join(f"Odd line number {n} of many\n" for n in range(40))
    await ann.does("import-pasted", text=f"Name: Robin\nRifle: 60\n{odd}Name: Kit\nRifle: 30")
    await ann.walks("import-pick", "Robin")
    await ann.walks("import-remarks")
    await ann.does("import-cancel")

"""File extensions by what the files hold. The commit hook imports this, so it is only tables."""

CODE = """astro bash bats c c++ cc cjs clj cljs cmake cpp cr cs cts cu cxx dart elm erb erl ex exs
    fish fs gleam go gql gradle graphql groovy h heex hpp hs java jl js jsx kt kts lua m mjs ml mm
    mts nim nix nu php pl prisma proto ps1 py pyi r rake rb res resi rs scala sh sol sql svelte
    swift tf ts tsx vb vue zig zsh""".split()
MARKDOWN = ["md", "mdc", "mdx", "markdown"]
PROSE = [*MARKDOWN, "rst", "adoc", "txt"]
SETTINGS_AND_MARKUP = """cfg conf css env example gradle htm html ini json json5 jsonc less lock
    mod out plist po properties scss stderr sum template toml txt xml yaml yml""".split()
BINARY = """avif bin dll eot gif gz ico jar jpeg jpg mp3 mp4 otf parquet pdf png pyc so svg ttf
    wasm wav webp woff woff2 zip""".split()
"""Pictures, fonts, archives and compiled code."""
TOOL_OUTPUT = "ambr csv jsonl log map snap tsv".split()
"""Text that programs write."""

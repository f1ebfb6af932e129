//! The manual as it reads in Markdown, where rustdoc hides nothing and adds nothing.

use std::fs;
use std::path::Path;

/// The blocks of a page that rustdoc takes for Rust.
fn rust_blocks(page: &str) -> impl Iterator<Item = &str> {
    let is_rust =
        |block: &&str| !["sh", "text", "toml"].contains(&block.lines().next().unwrap_or_default());
    page.split("```").skip(1).step_by(2).filter(is_rust)
}

/// Whether a block is doctested, and is a whole program with no line that rustdoc would hide, or strip of a `#`.
fn pastes(block: &str) -> bool {
    let is_altered = |line: &str| {
        line.split_whitespace()
            .next()
            .is_some_and(|word| word == "#" || word.starts_with("##"))
    };
    block.lines().next() == Some("rust")
        && block.contains("fn main()")
        && !block.lines().any(is_altered)
}

#[test]
fn every_rust_block_pastes_as_a_program() {
    assert!(
        ![
            "rust\nfn main() {}\n  # Ok(())",
            "rust\nfn main() {}\n##.",
            "rust\nlet a = 1;",
            "rust,ignore\nfn main() {}"
        ]
        .into_iter()
        .any(pastes)
    );

    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut blocks = 0;
    for page in docs
        .filter(|path| path.extension() == Some("md".as_ref()))
        .chain([root.join("README.md")])
    {
        for block in rust_blocks(&fs::read_to_string(&page).unwrap()) {
            assert!(
                pastes(block),
                "a block of {} would not paste:\n{block}",
                page.display()
            );
            blocks += 1;
        }
    }
    assert!(blocks >= 20, "only {blocks} blocks were found");
}

/// The anchor that rustdoc and GitHub give to a heading.
fn anchor(heading: &str) -> String {
    let words = heading.to_lowercase().replace(' ', "-");
    words.replace(
        |symbol: char| !symbol.is_alphanumeric() && !"-_".contains(symbol),
        "",
    )
}

#[test]
fn the_recipes_table_of_contents_lists_every_heading_in_order() {
    let page = include_str!("../../docs/recipes.md");
    let headings: Vec<String> = page
        .lines()
        .filter_map(|line| line.strip_prefix("# ").or(line.strip_prefix("## ")))
        .map(anchor)
        .collect();
    let links = |text: &'static str| -> Vec<&str> {
        text.split("](#")
            .skip(1)
            .map(|rest| rest.split_once(')').unwrap().0)
            .collect()
    };
    let (contents, recipes) = page.split_once("\n# ").unwrap();
    assert_eq!(links(contents), headings);
    for link in links(recipes) {
        assert!(
            headings.iter().any(|heading| heading == link),
            "no heading for #{link}"
        );
    }
}

//! How users' text and numbers are shown inside a message.

/// How much of a line a message shows.
pub const QUOTED_BYTES: usize = 40;

/// Shows text in quotes, with control characters and bytes that are not UTF-8 escaped.
pub fn quote(text: &[u8]) -> String {
    let mut shown = String::from("'");
    for chunk in text.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                // Between single quotes it needs no escape.
                '"' => shown.push(character),
                _ => shown.extend(character.escape_debug()),
            }
        }
        for byte in chunk.invalid() {
            shown += &format!("\\x{byte:02X}");
        }
    }
    shown + "'"
}

/// Shows the start of the first line of a text.
pub fn quote_line(text: &[u8]) -> String {
    let line = text.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let mut len = line.len().min(QUOTED_BYTES);
    // The cut falls between characters, and a character has at most three bytes after its first.
    let latest_cut = line.len().min(QUOTED_BYTES + 3);
    while len < latest_cut && continues_character(line[len]) {
        len += 1;
    }
    let shown = quote(line[..len].trim_ascii_end());
    if len < line.len() {
        shown + "..."
    } else {
        shown
    }
}

fn continues_character(byte: u8) -> bool {
    byte & 0b1100_0000 == 0b1000_0000
}

/// Shows the first character of a text, with its code point if it is not ASCII.
pub fn quote_first(text: &[u8]) -> String {
    let front = &text[..text.len().min(4)];
    let first_chunk = front.utf8_chunks().next();
    match first_chunk.and_then(|chunk| chunk.valid().chars().next()) {
        Some(character) if !character.is_ascii() => {
            let shown = quote(&front[..character.len_utf8()]);
            format!("{shown} (U+{:04X})", u32::from(character))
        }
        _ => quote(&front[..front.len().min(1)]),
    }
}

/// `1 cell`, `2 cells`.
pub fn plural(count: u64, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

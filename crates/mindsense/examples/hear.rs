//! Prints each line of standard input as other minds hear it, for trying out changes to the phrasebook.

fn main() -> std::io::Result<()> {
    for line in std::io::stdin().lines() {
        println!("{}", silvercord_mindsense::Listener::default().hear(&line?).as_deref().unwrap_or("(out of game)"));
    }
    Ok(())
}

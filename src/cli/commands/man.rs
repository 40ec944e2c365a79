//! `xsolve man`.

use std::io;

use clap::Command;
use clap_mangen::Man;

/// One page, with a section for each command.
pub(super) fn page(program: Command) -> io::Result<Vec<u8>> {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let (man, mut page) = (Man::new(program.clone()), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    page.extend(body(|out| man.render_extra_section(out), ".SH DESCRIPTION")?.bytes());
    for command in program.get_subcommands() {
        let man = Man::new(command.clone());
        let heading = format!(".SH \"XSOLVE {}\"", command.get_name().to_uppercase());
        page.extend(body(|out| man.render_synopsis_section(out), &heading)?.bytes());
        page.extend(body(|out| man.render_description_section(out), ".PP")?.bytes());
        let options = rendered(|out| man.render_options_section(out))?;
        page.extend(options.replace("\n.SH ", "\n.SS ").bytes());
    }
    Ok(page)
}

/// The section that `render` writes, with `heading` in place of its own.
fn body(render: impl FnOnce(&mut Vec<u8>) -> io::Result<()>, heading: &str) -> io::Result<String> {
    let section = rendered(render)?;
    let lines = section.lines().map(|line| if line.starts_with(".SH ") { heading } else { line });
    Ok(lines.flat_map(|line| [line, "\n"]).collect())
}

fn rendered(render: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> io::Result<String> {
    let mut section = Vec::new();
    render(&mut section)?;
    String::from_utf8(section).map_err(io::Error::other)
}

use std::io::{Cursor, Write};

use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use silvercord_import::read;
use zip::write::SimpleFileOptions;

use crate::summaries;

#[test]
fn every_sheet_of_an_excel_workbook_is_read() {
    let mut workbook = Workbook::new();
    let party = workbook.add_worksheet();
    party.write(0, 1, "Friday").unwrap().write_row(2, 1, ["Name", "Level", "Spells"]).unwrap();
    party.write(3, 1, "\"Ys\" Harrow").unwrap().write(3, 2, 3).unwrap().write(3, 3, "Sleep\nWeb").unwrap();
    workbook.add_worksheet().write(0, 0, "Bring crisps").unwrap().write(900_000, 16_000, "stray").unwrap();
    let foes = workbook.add_worksheet();
    foes.write_row(0, 0, ["Monster", "HD"]).unwrap().write_row(1, 0, ["Mote", "2+1"]).unwrap();
    let (date, format) = (ExcelDateTime::from_ymd(2024, 1, 1).unwrap(), Format::new().set_num_format("d-m"));
    foes.write(2, 0, "Imp").unwrap().write_with_format(2, 1, &date, &format).unwrap();

    let import = read(None, &workbook.save_to_buffer().unwrap());
    assert_eq!(summaries(&import), ["\"Ys\" Harrow: level 3, Sleep:1, Web:2", "Mote: HD 2"]);
    assert_eq!(import.beings[0].line, 4);
    let [problem] = &import.problems[..] else { panic!("{:?}", import.problems) };
    assert!(problem.to_string().contains("Imp") && problem.to_string().contains("into a date"), "{problem}");
}

#[test]
fn an_opendocument_sheet_with_a_being_in_each_column() {
    let cell = |text: &&str| {
        format!(r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#)
    };
    let row =
        |cells: [&str; 3]| format!("<table:table-row>{}</table:table-row>", cells.iter().map(cell).collect::<String>());
    let rows = [["Name", "Ys", "Odo"], ["Level", "3", "1"], ["Wis", "12", "8"]].map(row).concat();
    let content = format!(
        r#"<office:document-content><office:body><office:spreadsheet><table:table table:name="Party">{rows}</table:table>
        </office:spreadsheet></office:body></office:document-content>"#
    );
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in [
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &content),
    ] {
        zip.start_file(name, SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored)).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    let import = read(Some("party.ods"), zip.finish().unwrap().get_ref());
    assert_eq!(summaries(&import), ["Ys: level 3, wis 12", "Odo: level 1, wis 8"]);
}

//! A suite's results in JUnit's XML, which CI services display.

use std::io;

use quick_xml::{
    Writer,
    events::{BytesDecl, BytesText, Event},
};
use vblank_harness::{Checked, words::shown};

use crate::output::calm;

/// One test case.
pub struct Case {
    name: String,
    seconds: f64,
    /// `failure` or `error`, and all that is wrong.
    fault: Option<(&'static str, String)>,
}

impl Case {
    pub fn of(checked: &Checked) -> Self {
        let kind = checked.frames.map_or("error", |_| "failure");
        Self {
            name: shown(&checked.path),
            seconds: checked.time.as_secs_f64(),
            fault: (!checked.passed()).then(|| (kind, checked.complaint())),
        }
    }

    /// Stands for a suite that could not be run, or not finished.
    pub fn stopped(reason: &str) -> Self {
        Self {
            name: "vblank test".into(),
            seconds: 0.0,
            fault: Some(("error", reason.into())),
        }
    }

    fn write(&self, xml: &mut Writer<Vec<u8>>) -> io::Result<()> {
        let case = xml.create_element("testcase").with_attributes([
            ("classname", "replays"),
            ("name", &legal(&self.name)),
            ("time", &format!("{:.3}", self.seconds)),
        ]);
        let Some((kind, text)) = &self.fault else {
            return case.write_empty().map(drop);
        };
        let text = legal(text);
        let fault = |xml: &mut Writer<Vec<u8>>| {
            xml.create_element(*kind)
                .with_attribute(("message", text.lines().next().unwrap_or_default()))
                .write_text_content(BytesText::new(&text))
                .map(drop)
        };
        case.write_inner_content(fault).map(drop)
    }
}

/// XML has no way to write some characters.
fn legal(text: &str) -> String {
    calm(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

/// The whole file.
pub fn report(cases: &[Case]) -> Vec<u8> {
    let count = |kind| {
        let faults = cases.iter().filter_map(|case| case.fault.as_ref());
        faults.filter(|fault| fault.0 == kind).count().to_string()
    };
    let suite = |xml: &mut Writer<Vec<u8>>| {
        let suite = xml.create_element("testsuite").with_attributes([
            ("name", "replays"),
            ("tests", &cases.len().to_string()),
            ("failures", &count("failure")),
            ("errors", &count("error")),
        ]);
        (suite.write_inner_content(|xml| cases.iter().try_for_each(|case| case.write(xml))))
            .map(drop)
    };
    let mut xml = Writer::new_with_indent(Vec::new(), b' ', 2);
    (xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None))))
        .and_then(|()| {
            xml.create_element("testsuites")
                .write_inner_content(suite)
                .map(drop)
        })
        .expect("memory can be written to");
    [xml.into_inner(), b"\n".into()].concat()
}

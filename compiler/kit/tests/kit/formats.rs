//! `write!`, `Text` and `{:?}` on the console, against Rust's `format!`.

use vblank_harness::Harness;
use vblank_kit::prelude::*;
use vblank_kit::writing::Text;
use vblank_kit::{Format, Show, Sink};

use crate::routines::build;

#[derive(Data, Debug, Clone, Copy, Default)]
struct Marker;

#[derive(Data, Debug, Clone, Copy)]
enum Order {
    Wait,
    Go(i8, bool),
    Say {
        words: &'static str,
        bytes: &'static [u8],
        letter: char,
    },
}

#[derive(Data, Debug)]
struct Squad<T> {
    r#type: (T,),
    orders: Pool<Order, 4>,
    spare: [Option<u16>; 2],
    sums: Result<(i64, u64), ()>,
    name: Text<9>,
    reach: std::ops::RangeInclusive<i32>,
}

#[derive(Data)]
struct Dice(u8, u8);

/// Defines the same lines for the console, and for Rust.
macro_rules! lines {
    (|$number:ident, $word:ident| write { $($written:literal),* } log { $($logged:expr),* }) => {
        #[cart]
        fn on_console($number: i32, $word: &'static str) {
            $(
                let mut line = Text::<80>::new();
                assert!(write!(line, $written, $number, $word));
                log!("{}", line.as_str());
            )*
            $(log!("{:?}", $logged);)*
        }

        fn in_rust($number: i32, $word: &'static str) -> String {
            [$(format!($written, $number, $word),)* $(format!("{:?}", $logged),)*].join("\n") + "\n"
        }
    };
}

#[cart]
fn squad(number: i32, words: &'static str) -> Squad<Marker> {
    let mut orders = Pool::default();
    let (bytes, letter) = (words.as_bytes(), words.chars().next().unwrap_or('\''));
    orders.extend([
        Order::Go(number as i8, number > 0),
        Order::Say {
            words,
            bytes,
            letter,
        },
    ]);
    orders.insert(1, Order::Wait);
    Squad {
        r#type: (Marker,),
        orders,
        spare: [None, Some(number as u16)],
        sums: if number == 0 {
            Err(())
        } else {
            Ok(((number as i64) << 32, number as u64))
        },
        name: Text::of(words),
        reach: number..=7,
    }
}

lines! {
    |number, word|
    write {
        "{}{}", "[{:6}][{:6}]", "[{:<6}][{:>6}]", "[{:^7}][{:^7}]", "[{:*^+8}][{:é<5}]",
        "[{:<>5}][{:->6.2}]", "[{:0>5}][{:^^4.0}]", "[{:*<06}][{:0<4}]", "[{:日^6x}][{:.1}]"
    }
    log { number, word, squad(number, word), &[1..2, 3..number][..] }
}

const CASES: [(i32, &str); 5] = [
    (0, ""),
    (7, "é"),
    (-42, "a \"b\" 'c'\\"),
    (i32::MIN, "日本語です"),
    (123_456, "seven"),
];

#[derive(Data, Default)]
struct Game {
    case: usize,
}

#[cart(main, id = "formats")]
async fn run(game: &mut Game) {
    loop {
        let (number, word) = CASES[game.case];
        on_console(number, word);
        frame().await;
        game.case += 1;
    }
}

#[test]
fn formats_give_what_rusts_do() {
    let mut game = Harness::boot(&build(cartridge()));
    for (number, word) in CASES {
        assert_eq!(game.step().take_log(), in_rust(number, word));
    }
}

#[cart]
impl Show for Dice {
    fn show(&self, out: &mut impl Sink, _: Format) {
        [self.0, self.1].into_iter().for_each(|byte| out.put(byte));
    }
}

#[test]
fn a_text_keeps_only_whole_characters() {
    let mut text = Text::<6>::of("aé");
    assert!(!text.push_str("日本") && !text.push('b'));
    assert_eq!((text.as_str(), text.len()), ("aé日", 6));
    assert_eq!(
        (text.pop(), text.push('🦀'), text.push('z')),
        (Some('日'), false, true)
    );
    assert_eq!(text, Text::of("aéz"));
    for (first, second) in (0..=255).flat_map(|first| (0..=255).map(move |second| (first, second)))
    {
        let bytes = [first, second];
        let valid = bytes.utf8_chunks().next().unwrap().valid();
        assert_eq!(Text::<4>::of(Dice(first, second)).as_str(), valid);
    }
}

//! `str` and `char`.

use crate::oracle::{agree, mix};
use vblank_kit::prelude::*;

const TEXTS: [&str; 11] = [
    "",
    "a",
    "é",
    "aaa",
    "A",
    " two\u{3000}wörds \t",
    "a,b,,日本,",
    "one\r\ntwo\n\n🦀\r",
    "\n",
    "aa",
    "日",
];

#[cart]
fn text(number: i32) -> &'static str {
    TEXTS[number as u32 as usize % TEXTS.len()]
}

#[cart]
#[inline(never)]
fn hash(text: &str) -> i32 {
    text.bytes().fold(1, |all, byte| mix([all, byte as i32]))
}

#[cart]
fn hash_all<'a>(texts: impl Iterator<Item = &'a str>) -> i32 {
    texts.fold(2, |all, text| mix([all, hash(text)]))
}

#[cart]
fn truths<const N: usize>(truths: [bool; N]) -> i32 {
    mix(truths.map(|it| it as i32))
}

agree! {
    fn letters(a, b) {
        let text = text(a);
        let mut rest = text.chars();
        mix([
            text.char_indices().fold(0, |all, (at, it)| mix([all, at as i32, it as i32])),
            text.chars().rev().nth(b as usize & 3).map_or(0, |it| it as i32),
            rest.next().map_or(0, |it| it.len_utf8() as i32),
            rest.count() as i32,
            truths([text.is_ascii(), text.is_empty(), text.is_char_boundary(b as u32 as usize % 9)]),
            text.as_bytes().len() as i32,
        ])
    }

    fn a_call_after_wide_letters_on_its_line(a, b) {
        hash("日本é") ^ hash(text(a)) ^ mix([b])
    }

    fn cutting(a, b) {
        let (text, at) = (text(a), b as u32 as usize % 4);
        let (front, back) = text.split_at(at);
        mix([hash(front), hash(back), hash(&text[at / 2..at]), hash(text.trim()), hash(text.trim_start()), hash(text.trim_end())])
    }

    fn comparing(a, b) {
        let (x, y) = (text(a), text(b));
        let kind = match x {
            "" => 1,
            "a" | "é" => 2,
            _ if matches!(x.as_bytes(), b"aaa") => 3,
            _ => 4,
        };
        mix([kind, x.cmp(y) as i32, truths([x == y, x < y, x >= y, x.eq_ignore_ascii_case(y)])])
    }

    fn searching(a, b) {
        let (text, part) = (text(a), text(b));
        let letter = part.chars().next().unwrap_or(',');
        mix([
            truths([text.starts_with(part), text.ends_with(part), text.contains(part), text.contains(letter)]),
            mix([text.find(part), text.rfind(part), text.find(letter), text.rfind(letter)].map(|it| it.map_or(-1, |at| at as i32))),
            hash_all(text.strip_prefix(part).into_iter().chain(text.strip_suffix(letter))),
            text.split_once(letter).map_or(0, |(front, back)| hash(front) ^ hash(back) / 2),
        ])
    }

    fn splitting(a, b) {
        let (text, part) = (text(a), text(b));
        mix([hash_all(text.split(part)), hash_all(text.split(',')), hash_all(text.lines()), hash_all(text.split_whitespace())])
    }

    fn each_letter(a, b) {
        let radix = b as u32 % 39;
        let codes = (0..130).chain([0x85, 0xa0, 0x200a, 0x200b, 0xd800, 0xe000, 0x11_0000, a as u32]);
        codes.filter_map(char::from_u32).fold(0, |all, it| mix([
            all,
            truths([it.is_ascii(), it.is_ascii_digit(), it.is_ascii_uppercase(), it.is_ascii_lowercase(), it.is_ascii_alphabetic()]),
            truths([it.is_ascii_alphanumeric(), it.is_ascii_graphic(), it.is_ascii_punctuation(), it.is_ascii_whitespace()]),
            truths([it.is_whitespace(), it.is_digit(radix), (it as u8).eq_ignore_ascii_case(&(a as u8))]),
            it.to_ascii_uppercase() as i32,
            it.to_ascii_lowercase() as i32,
            it.to_digit(radix).map_or(-1, |digit| digit as i32),
            char::from_digit(it as u32, radix).map_or(-1, |digit| digit as i32),
        ]))
    }
}

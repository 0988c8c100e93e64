//! The few operations whose code the compiler supplies. The rest of the kit is built on them.
//!
//! Their bodies are what they do natively. Those that could break a proof are private to the kit.

use crate::{Data, Fx, cart};

#[track_caller]
pub(crate) fn console_only() -> ! {
    panic!("this needs the console: build the ROM, and test it with `vblank_harness`")
}

/// Ends the run with a status, which `vblank run` passes on. It is for test ROMs.
#[cart]
#[intrinsic]
pub fn exit(status: i32) {
    let _ = status;
    console_only()
}

/// Whether overflow faults.
#[cart]
#[intrinsic]
pub const fn is_checked_build() -> bool {
    cfg!(debug_assertions)
}

/// Has the ROM say that it uses the pointer.
#[cart]
#[intrinsic]
pub(crate) fn declare_pointer() {}

/// Adds a byte to the debug log.
#[cart]
#[intrinsic]
pub(crate) fn log_byte(byte: u8) {
    print!("{}", char::from(byte));
}

/// Logs a value part by part, with these functions for what has no parts. Natively, `log!` does.
#[cart]
#[intrinsic]
pub(crate) fn log_parts<T: Data>(
    _value: &T,
    _signed: impl Fn(i32),
    _unsigned: impl Fn(u32),
    _wide: impl Fn(u64, bool),
    _fixed: impl Fn(Fx),
    _letter: impl Fn(char),
    _text: impl Fn(&str),
) {
}

/// The first bytes of an array, with a promise that they are there and are UTF-8.
#[cart]
#[intrinsic]
pub(crate) fn text_in<const N: usize>(bytes: &[u8; N], length: usize) -> &str {
    str::from_utf8(&bytes[..length]).expect("a `Text` keeps only whole characters")
}

/// The high word of a signed product.
#[cart]
#[intrinsic]
pub(crate) fn mul_high(a: i32, b: i32) -> i32 {
    ((i64::from(a) * i64::from(b)) >> 32) as i32
}

/// The high word of an unsigned product.
#[cart]
#[intrinsic]
pub(crate) fn mul_high_unsigned(a: u32, b: u32) -> u32 {
    ((u64::from(a) * u64::from(b)) >> 32) as u32
}

/// Promises that a number is no more than `most`. The console does not check.
#[cart]
#[intrinsic]
pub(crate) fn at_most(number: usize, most: usize) -> usize {
    assert!(number <= most);
    number
}

/// An element of an array to change, with a promise that it is there.
#[cart]
#[intrinsic]
pub(crate) fn unchecked_mut<T, const N: usize>(array: &mut [T; N], index: usize) -> &mut T {
    &mut array[index]
}

/// Takes a value from a place that will be written before it is read again.
#[cart]
#[intrinsic]
pub(crate) fn vacate<T: Data>(place: &mut T) -> T {
    std::mem::replace(place, T::__blank())
}

/// The same bytes as another type of the same size, such as what a handle stands for.
#[cart]
#[intrinsic]
pub(crate) fn transmute<A, B>(_value: A) -> B {
    console_only()
}

/// `as`, between any two integer types.
#[cart]
#[intrinsic]
#[allow(dead_code, reason = "only twins call it")]
pub(crate) fn convert<A, B>(_number: A) -> B {
    console_only()
}

/// A value whose every part will be written before it is read.
#[cart]
#[intrinsic]
#[allow(dead_code, reason = "only twins call it")]
pub(crate) fn undefined<T>() -> T {
    console_only()
}

/// The address of a value in the ROM.
#[cart]
#[intrinsic]
pub(crate) fn address_of<T>(_value: &'static T) -> u32 {
    console_only()
}

/// Reads video memory, a register or save RAM.
#[cart]
#[intrinsic]
pub(crate) fn read<T>(_address: u32) -> T {
    console_only()
}

/// Reads device memory that may hold anything, if it holds a valid `T`.
#[cart]
#[intrinsic]
pub(crate) fn read_checked<T>(_address: u32) -> Option<T> {
    console_only()
}

/// Writes video memory, a register or save RAM.
#[cart]
#[intrinsic]
pub(crate) fn write<T>(_address: u32, _value: T) {
    console_only()
}

/// Copies items to device memory. How many there can be must be known.
#[cart]
#[intrinsic]
pub(crate) fn copy_to<T>(_address: u32, _items: &[T]) {
    console_only()
}

/// Sets bytes of device memory. How many there can be must be known.
#[cart]
#[intrinsic]
pub(crate) fn fill(_address: u32, _byte: u8, _count: u32) {
    console_only()
}

/// The cells in the game's largest editable map.
#[cart]
#[intrinsic]
pub(crate) fn largest_editable_map(_none: [u8; 0]) -> u32 {
    console_only()
}

#[cart]
#[intrinsic]
fn element_size<T>(_none: [T; 0]) -> usize {
    console_only()
}

#[cart]
#[intrinsic]
fn element_layout_hash<T>(_none: [T; 0]) -> u32 {
    console_only()
}

#[cart]
#[intrinsic]
fn element_save_hash<T>(_none: [T; 0]) -> u32 {
    console_only()
}

/// The bytes that a `T` takes on the console.
#[cart]
#[track_caller]
pub(crate) fn size_of<T>() -> usize {
    element_size::<T>([])
}

/// A number that changes when a field of `T` is added, removed or retyped.
#[cart]
#[track_caller]
pub(crate) fn shape_hash<T>() -> u32 {
    element_layout_hash::<T>([])
}

/// One that also changes when a field or a variant is moved or renamed. The build fails if a `T`
/// does not fit in a save.
#[cart]
#[track_caller]
pub(crate) fn save_hash<T>() -> u32 {
    element_save_hash::<T>([])
}

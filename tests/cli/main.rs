//! The binary, driven as its users drive it.

mod checks;
mod support;

mod arith;
mod decode;
mod encode;
mod formats;
mod generated;
mod input;
#[cfg(unix)]
mod manual;
mod options;
mod scales;
#[cfg(target_os = "linux")]
mod system;
mod tensor_faults;
mod tensors;
mod views;

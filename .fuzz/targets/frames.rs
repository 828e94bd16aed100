#![no_main]

use topple::server::wire::frames::{Frame, read};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut stream = bytes;
    while read(&mut stream).unwrap().is_some() {}

    // Whatever a frame holds, the next one is read.
    let stream = [
        format!("Content-Length: {}\r\n\r\n", bytes.len()).as_bytes(),
        bytes,
        b"Content-Length: 1\r\n\r\n7",
    ]
    .concat();
    let mut stream = &stream[..];
    assert!(read(&mut stream).unwrap().is_some());
    assert_eq!(read(&mut stream).unwrap(), Some(Frame::Whole(7.into())));
});

//! Data formats.

use std::{
    collections::HashMap,
    error::Error,
    io::{self, BufReader, Cursor, Read, Seek, Write},
};

use base64::{prelude::BASE64_STANDARD, read::DecoderReader, write::EncoderWriter};
use byteorder::{BigEndian, LittleEndian, ReadBytesExt, WriteBytesExt};
use bytes::{Buf, BufMut, BytesMut};
use serde::{Deserialize, Serialize};

#[derive(Debug, Deserialize, Serialize)]
struct Reading {
    sensor: String,
    volts: f64,
    fault: Option<u8>,
}

#[derive(Debug, Deserialize, Serialize)]
struct Station {
    address: std::net::SocketAddr,
    log: std::path::PathBuf,
    limits: HashMap<String, f32>,
    readings: Vec<Reading>,
}

const CONFIG: &str = r#"
address = "10.0.0.7:80"
log = "/logs/pump.csv"
limits = { volts = 3.3 }
readings = [{ sensor = "inlet, north", volts = 3.25 }, { sensor = "tank", volts = 1e-3, fault = 4 }]
"#;

fn main() -> Result<(), Box<dyn Error>> {
    let station: Station = toml::from_str(CONFIG)?;
    println!("{}", toml::to_string_pretty(&station)?);
    println!("{}", toml::from_str::<Station>("address = 7").unwrap_err());

    serde_json::to_writer_pretty(io::stdout().lock(), &station)?;
    let json = serde_json::to_vec(&station)?;
    println!("\n{:?}", serde_json::from_reader::<_, Station>(BufReader::new(&json[..]))?);
    let cut_short = serde_json::from_reader::<_, serde_json::Value>(&json[..40]).unwrap_err();
    println!("{cut_short}");
    println!("{:?}", io::Error::from(cut_short).kind());

    let mut table = csv::Writer::from_writer(Vec::new());
    station.readings.iter().try_for_each(|reading| table.serialize(reading))?;
    let mut table = table.into_inner()?;
    table.extend(b"valve,high,\n");
    io::stdout().write_all(&table)?;
    for row in csv::Reader::from_reader(&table[..]).deserialize::<Reading>() {
        println!("{:?}", row.map_err(|error| error.to_string()));
    }

    let mut encoder = EncoderWriter::new(Vec::new(), &BASE64_STANDARD);
    io::copy(&mut &table[..], &mut encoder)?;
    let encoded = String::from_utf8(encoder.finish()?)?;
    let decoded = io::read_to_string(DecoderReader::new(encoded.as_bytes(), &BASE64_STANDARD))?;
    println!("{encoded} {}", decoded.as_bytes() == table);

    let mut packet = Cursor::new(Vec::new());
    packet.write_u32::<BigEndian>(0xdead_beef)?;
    packet.write_f32::<LittleEndian>(1.5)?;
    packet.rewind()?;
    println!("{} {:x}", hex::encode(packet.get_ref()), packet.read_u48::<LittleEndian>()?);
    println!("{:?} {:?}", packet.read_u32::<BigEndian>().unwrap_err(), hex::decode("0g"));

    let mut frame = BytesMut::new().writer();
    write!(frame, "id={}", 7)?;
    let mut frame = frame.into_inner();
    frame.put_u16(0x4142);
    let head = frame.split_to(3).freeze();
    let mut joined = String::new();
    head.clone().chain(frame).reader().read_to_string(&mut joined)?;
    println!("{head:?} {joined}");
    Ok(())
}

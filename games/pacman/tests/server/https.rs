//! HTTPS, checked by a client that trusts only the certificate in question.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::path::Path;
use std::sync::Arc;

use junkbot_pacman::server::{Config, Server, Tls};
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};

use crate::host::Host;

fn front_page_status(host: &Host, certificate: &Path) -> String {
    let mut roots = RootCertStore::empty();
    roots.add(CertificateDer::from_pem_file(certificate).unwrap()).unwrap();
    #[allow(deprecated, reason = "ring is the only provider that is built")]
    let config = ClientConfig::builder().with_root_certificates(roots).with_no_client_auth();
    let client = ClientConnection::new(Arc::new(config), "localhost".try_into().unwrap()).unwrap();
    let mut stream = StreamOwned::new(client, TcpStream::connect(host.address()).unwrap());
    stream.write_all(b"GET / HTTP/1.1\r\nhost: localhost\r\n\r\n").unwrap();
    BufReader::new(stream).lines().next().unwrap().unwrap()
}

/// Writes `NAME.crt` and `NAME.key`.
fn certify(folder: &Path, name: &str) {
    let made = rcgen::generate_simple_self_signed(["localhost".to_owned()]).unwrap();
    fs::write(folder.join(format!("{name}.crt")), made.cert.pem()).unwrap();
    fs::write(folder.join(format!("{name}.key")), made.signing_key.serialize_pem()).unwrap();
}

#[test]
fn a_self_signed_certificate_is_kept_so_that_phones_accept_it_once() {
    let first = Host::with(|config| config.tls = Some(Tls::SelfSigned));
    let certificate = first.folder().join("self-signed.pem");
    assert!(first.url.starts_with("https://127.0.0.1:"));
    assert_eq!(front_page_status(&first, &certificate), "HTTP/1.1 200 OK");
    let second = Host::with(|config| {
        fs::copy(&certificate, config.data.join("self-signed.pem")).unwrap();
        config.tls = Some(Tls::SelfSigned);
    });
    assert_eq!(front_page_status(&second, &certificate), "HTTP/1.1 200 OK");
}

#[test]
fn a_given_certificate_is_served_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    certify(folder.path(), "site");
    let saves: [fn(String) -> Vec<u8>; 3] = [
        String::into_bytes,
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for save in saves {
        let [certificate, key] = ["site.crt", "site.key"].map(|name| {
            let saved = folder.path().join(format!("saved-{name}"));
            fs::write(&saved, save(fs::read_to_string(folder.path().join(name)).unwrap())).unwrap();
            saved
        });
        let host = Host::with(|config| config.tls = Some(Tls::Files { certificate, key }));
        assert_eq!(front_page_status(&host, &folder.path().join("site.crt")), "HTTP/1.1 200 OK");
    }
}

#[test]
fn the_wrong_files_are_named() {
    let folder = tempfile::tempdir().unwrap();
    certify(folder.path(), "site");
    certify(folder.path(), "other");
    let cases = [
        ("site.key", "site.crt", "site.key: it holds none; it should be the certificate"),
        ("site.crt", "missing.key", "missing.key"),
        ("site.crt", "other.key", "it should be the private key of that certificate"),
    ];
    for (certificate, key, cause) in cases {
        let mut config = Config::new(folder.path().join("data"));
        let [certificate, key] = [certificate, key].map(|name| folder.path().join(name));
        config.tls = Some(Tls::Files { certificate, key });
        let message = Server::bind(config).err().unwrap().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

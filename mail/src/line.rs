//! The connection to a server, with or without TLS, and the time limit on using it.

use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use rustls::client::WebPkiServerVerifier;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{DigitallySignedStruct, SignatureScheme};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio::runtime::Runtime;

use crate::{Server, Stage, Tls, Trouble};

pub(crate) trait Stream: AsyncRead + AsyncWrite + Unpin + Send + Sync + fmt::Debug {}
impl<T: AsyncRead + AsyncWrite + Unpin + Send + Sync + fmt::Debug> Stream for T {}

pub(crate) type Line = Box<dyn Stream>;

pub(crate) fn runtime() -> Result<Runtime, Trouble> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    runtime.map_err(|error| Stage::Connection.temporary(error))
}

/// The limit is on the whole call, so a server that trickles cannot outlast it.
pub(crate) async fn within<T>(
    limit: Duration,
    stage: Stage,
    call: impl Future<Output = T>,
) -> Result<T, Trouble> {
    tokio::time::timeout(limit, call).await.map_err(|_| stage.lost("no answer in time"))
}

pub(crate) async fn connect(
    server: &Server,
    dir: &Path,
    (port, tls): (u16, Tls),
) -> Result<Line, Trouble> {
    let addresses = server.look_up(port)?;
    let socket =
        within(server.timeout(), Stage::Connection, TcpStream::connect(&addresses[..])).await?;
    let socket = socket.and_then(|socket| socket.set_nodelay(true).map(|()| socket));
    let line = Box::new(socket.map_err(|error| Stage::Connection.temporary(error))?);
    if tls == Tls::Tls { start_tls(server, dir, line).await } else { Ok(line) }
}

pub(crate) async fn start_tls(server: &Server, dir: &Path, line: Line) -> Result<Line, Trouble> {
    let (own, mut roots) = (server.certificates(dir)?, rustls::RootCertStore::empty());
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    roots.add_parsable_certificates(own.iter().cloned());
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds anywhere")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let usual = WebPkiServerVerifier::builder_with_provider(roots.into(), provider.clone()).build();
    let usual = usual.map_err(|error| Stage::Tls.permanent(error))?;
    let config = rustls::ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .map_err(|error| Stage::Tls.permanent(error))?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(Verifier { own, usual }))
        .with_no_client_auth();
    let name = server.host.clone().try_into().map_err(|error| Stage::Name.permanent(error))?;
    let handshake = tokio_rustls::TlsConnector::from(Arc::new(config)).connect(name, line);
    match within(server.timeout(), Stage::Tls, handshake).await? {
        Ok(line) => Ok(Box::new(line)),
        Err(e) if e.kind() == std::io::ErrorKind::InvalidData => Err(Stage::Tls.permanent(e)),
        Err(error) => Err(Stage::Tls.temporary(error)),
    }
}

/// The usual checks, but a certificate that is itself in `ca_file` needs no authority. The server
/// must still prove that it holds that certificate's key.
#[derive(Debug)]
struct Verifier {
    own: Vec<CertificateDer<'static>>,
    usual: Arc<WebPkiServerVerifier>,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        shown: &CertificateDer,
        chain: &[CertificateDer],
        name: &ServerName,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        if self.own.iter().any(|own| own == shown) {
            return Ok(ServerCertVerified::assertion());
        }
        self.usual.verify_server_cert(shown, chain, name, ocsp, now)
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        shown: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        self.usual.verify_tls12_signature(message, shown, signed)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        shown: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        self.usual.verify_tls13_signature(message, shown, signed)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.usual.supported_verify_schemes()
    }
}

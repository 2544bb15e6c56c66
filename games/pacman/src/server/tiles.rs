//! Map tiles, which browsers fetch from elsewhere if the server is told where.

use axum::http::Uri;
use serde::Serialize;

/// Where map tiles come from.
#[derive(Clone, Debug, Serialize)]
pub struct Tiles {
    url: String,
    /// The notice that the tiles' owner asks for.
    pub credit: Option<String>,
    /// The one outside host that pages may load pictures from.
    #[serde(skip)]
    pub(super) origin: String,
}

/// A tile address that lacks a host or a placeholder.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("expected an address such as https://tiles.example.org/{{z}}/{{x}}/{{y}}.png")]
pub struct BadTileUrl;

impl std::str::FromStr for Tiles {
    type Err = BadTileUrl;

    fn from_str(url: &str) -> Result<Self, BadTileUrl> {
        // Many providers' examples spread the load over subdomains; one of them will do.
        let url = url.replace("{s}", "a").replace("{r}", "");
        if !["{z}", "{x}", "{y}"].iter().all(|placeholder| url.contains(placeholder)) {
            return Err(BadTileUrl);
        }
        let origin = origin_of(&url.replace(['{', '}'], "%7B")).ok_or(BadTileUrl)?;
        Ok(Tiles { url, credit: None, origin })
    }
}

/// The scheme, host and port of a web address, fit to be put in a header.
pub(crate) fn origin_of(url: &str) -> Option<String> {
    let uri: Uri = url.parse().ok()?;
    let scheme = uri.scheme_str().filter(|scheme| matches!(*scheme, "http" | "https"))?;
    let host = uri.authority()?.as_str();
    let plain = host.chars().all(|c| c.is_ascii_alphanumeric() || ".-:[]".contains(c));
    plain.then(|| format!("{scheme}://{host}"))
}

//! This is all that the page's JavaScript can call. `tsify` writes the types of the requests and replies beside it.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
#[derive(Default)]
pub struct Engine(super::Engine);

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn ask(&mut self, request: &str) -> String {
        self.0.ask(request)
    }
}

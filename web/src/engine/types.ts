// The types of requests and replies are generated from the Rust source. This file says which reply each request gets.
import type * as Rust from "../../engine/asbsim";

export type * from "../../engine/asbsim";

export interface Replies {
  example: Rust.Setup;
  open: Rust.Setup;
  open_link: Rust.Setup;
  link: string | null;
  adopt: Rust.Adopted;
  edit: Rust.Setup;
  read_file: string;
  check: Rust.Checked;
  names: Rust.Names;
  species: Rust.Endowment | null;
  find: Rust.Topic[];
  calculate: [string, string];
  begin: Rust.Outline;
  due: Rust.DuePiece[];
  play: Rust.PlayedPiece;
  add: null;
  report: Rust.Report | null;
  explore: Rust.Listing | null;
  battle: Rust.Telling;
  bundle: Rust.Upload;
  workbook: Rust.Workbook;
  plays_alike: boolean;
}

export type Ask = <R extends Rust.Request>(request: R) => Promise<Replies[R["ask"]]>;

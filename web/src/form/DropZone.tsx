// A drop zone takes files that are dropped on it or chosen through it, and has the engine add them to the set-up.
import { useState } from "preact/hooks";
import { ask, messageOf } from "../engine/client";
import type { Adopted, Zone } from "../engine/types";
import { upload } from "../files";
import { useSetup } from "./context";

const ENDINGS = ".toml,.xlsx,.ods,.csv,.tsv,.txt,.json";

export function DropZone({
  zone,
  label,
  onAdopted,
}: {
  zone: Zone;
  label: string;
  onAdopted: (adopted: Adopted) => void;
}) {
  const { setup } = useSetup();
  const [error, setError] = useState<string>();
  const [isReading, setIsReading] = useState(false);
  const take = async (files: File[]) => {
    if (files.length === 0) return;
    setError(undefined);
    setIsReading(true);
    try {
      onAdopted(await ask({ ask: "adopt", setup, zone, files: await Promise.all(files.map(upload)) }));
    } catch (cause) {
      setError(messageOf(cause));
    }
    setIsReading(false);
  };
  return (
    <>
      <label
        class="drop"
        onDragOver={(event) => event.preventDefault()}
        onDrop={(event) => {
          event.preventDefault();
          void take([...(event.dataTransfer?.files ?? [])]);
        }}
      >
        <input
          type="file"
          multiple
          accept={ENDINGS}
          onChange={({ currentTarget }) => {
            void take([...(currentTarget.files ?? [])]);
            // The same file can then be chosen again, after it has been mended.
            currentTarget.value = "";
          }}
        />
        {isReading ? "Reading…" : label}
      </label>
      <p role="alert" class="mistake">
        {error}
      </p>
    </>
  );
}

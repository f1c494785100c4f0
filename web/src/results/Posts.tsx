// A text that is too long for one forum post comes in several, each with a button of its own.
import { Copyable } from "../form/fields";

export function Posts({ label, posts }: { label: string; posts: string[] }) {
  const labelOf = (place: number) => (posts.length > 1 ? `${label}, part ${place + 1} of ${posts.length}` : label);
  return (
    <>
      {posts.map((text, place) => (
        <Copyable key={place} label={labelOf(place)} text={text} />
      ))}
    </>
  );
}

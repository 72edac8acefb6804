"""Every key and fixed word of the file, one a line. Run it at a release, to make tests/released/keys-format-N.txt."""


def keys_of(value, path="", since=1):
    """Each as `units.jump.start` or `board.grid=square`, with the format that the schema gives it."""
    if hasattr(value, "values"):
        for key, each in value.values.items():
            inner = f"{path}.{key}".lstrip(".")
            inner_since = max(since, value.since.get(key, 1))
            yield inner, inner_since
            yield from keys_of(each, inner, inner_since)
    elif hasattr(value, "words"):
        for word, meant in value.words.items():
            if not isinstance(meant, bool):
                yield f"{path}={word}", max(since, value.since.get(meant, 1))
    elif inner := getattr(value, "each", None) or getattr(value, "word", None):
        yield from keys_of(inner, path, since)


if __name__ == "__main__":
    from jumpline.formats.scenario_schema import SCENARIO

    print("\n".join(sorted(dict(keys_of(SCENARIO)))))

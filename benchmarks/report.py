from math import inf


def report(
    name: str, figure: float, detail: str = "", at_least: float = -inf, at_most: float = inf
) -> None:
    verdict = "met" if at_least <= figure <= at_most else "MISSED"
    target = f"at most {at_most:g}" if at_most < inf else f"at least {at_least:g}"
    print(
        f"{verdict:7}{name}: {figure:.2f} ({'; '.join(filter(None, [target, detail]))})", flush=True
    )

"""Makes the calls that come on standard input, a line of JSON each. puppet.mjs does the same."""

import asyncio
import inspect
import json
import sys
import traceback
from contextlib import AsyncExitStack

import tapete

objects, running, clients = [tapete], {}, AsyncExitStack()


async def perform(on, call, args, options, **_):
    if call == "next":
        return await anext(objects[on], None)
    if "store" in options:
        options["store"] = tapete.FolderStore(options["store"])
    value = getattr(objects[on], call)(*args, **options)
    if call == "connect":
        return await clients.enter_async_context(value)
    return value if inspect.isasyncgen(value) or call == "fill" else await value


def described(value):
    if not (isinstance(value, tapete.Client | tapete.Match) or inspect.isasyncgen(value)):
        return {"value": value}
    objects.append(value)
    fields = {name: getattr(value, name, None) for name in ("id", "code", "token", "name")}
    return {"handle": len(objects) - 1, "fields": fields}


async def answer(order):
    try:
        said = described(await perform(**order))
    except asyncio.CancelledError:
        said = {"problem": {"code": "cancelled"}}
    except (tapete.Problem, tapete.InvalidInput) as problem:
        said = {"problem": vars(problem) | {"detail": str(problem)}}
    except Exception:
        said = {"problem": {"code": "error", "detail": traceback.format_exc()}}
    print(json.dumps({"number": order["number"]} | said), flush=True)


async def main():
    async with clients:
        while line := await asyncio.to_thread(sys.stdin.readline):
            order = json.loads(line)
            if "cancel" in order:
                running[order["cancel"]].cancel()
            else:
                running[order["number"]] = asyncio.create_task(answer(order))


asyncio.run(main())

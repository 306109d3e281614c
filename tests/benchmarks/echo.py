"""The bare websockets echo that the server is measured against."""

import asyncio

from websockets.asyncio.server import serve


async def echo(connection):
    while True:
        await connection.send(await connection.recv(decode=False), text=True)


async def main():
    async with serve(echo, "127.0.0.1", 0, compression=None) as server:
        print(f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}/#none", flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main())

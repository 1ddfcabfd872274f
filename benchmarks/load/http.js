// HTTP without a connection pool, so that each request can come from an address of its own.
import http from "node:http";

export function request(url, options, body) {
  return new Promise((resolve, reject) => {
    http
      .request(url, { agent: false, ...options }, async (response) => {
        const text = (await response.toArray()).join("");
        if (response.statusCode >= 400)
          reject(new Error(`${url}: ${response.statusCode} ${text.slice(0, 200)}`));
        else
          resolve({
            text,
            cookies: (response.headers["set-cookie"] ?? []).map((line) => line.split(";")[0]),
          });
      })
      .on("error", reject)
      .end(body);
  });
}

export function postJson(url, data, { headers, ...options } = {}) {
  const body = JSON.stringify(data);
  const json = { "Content-Type": "application/json", "Content-Length": Buffer.byteLength(body) };
  return request(url, { method: "POST", headers: { ...headers, ...json }, ...options }, body).then(
    (r) => JSON.parse(r.text),
  );
}

// Asking the editor's server.

export async function post(path, body, signal) {
  const reply = await fetch(`api/${path}`, { method: "POST", body, signal }).catch((error) => {
    throw signal?.aborted ? error : new Error("The editor has stopped. Run showtable app again: your work is kept.");
  });
  if (!reply.ok) throw new Error(reply.status === 500 ? "ShowTable failed at this. The terminal says why." : await reply.text());
  return reply;
}

export async function read(reply) {
  const answer = await reply.json();
  if (answer.error) throw new Error(answer.error);
  return answer;
}

export const ask = async (path, question = {}, signal) => read(await post(path, JSON.stringify(question), signal));

export const server = await ask("hello");

export async function upload(kind, file) {
  const limit = server.limits[kind];
  if (file.size > limit) throw new Error(`${file.name} is larger than the limit of ${limit >> 20} MB.`);
  return (await read(await post(`upload/${kind}?name=${encodeURIComponent(file.name)}`, file)))[kind];
}

// For `run --agent-cmd`. CHAT_URL is an OpenAI-compatible /chat/completions address, CHAT_MODEL the
// model's name and CHAT_KEY your key.
import { text } from "node:stream/consumers";

const { AGENTROLOGY_EPISODE_URL, CHAT_URL, CHAT_MODEL, CHAT_KEY } = process.env;
const post = (url, body, headers) =>
  fetch(url, { method: "POST", body: JSON.stringify(body), headers }).then((reply) => reply.json());
const headers = { "Content-Type": "application/json", Authorization: `Bearer ${CHAT_KEY}` };
const messages = [
  {
    role: "user",
    content: `${await text(process.stdin)}I will send it for you: reply with the bare command.`,
  },
];
for (let turn = { done: false }; !turn.done; ) {
  const command = (await post(CHAT_URL, { model: CHAT_MODEL, messages }, headers)).choices[0].message.content;
  turn = await post(AGENTROLOGY_EPISODE_URL, { command });
  messages.push({ role: "assistant", content: command }, { role: "user", content: turn.text });
}

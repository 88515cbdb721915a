"""A trained rewriter: a table goes in; a rationale and a description of a picture come out."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from showtable.prompts import prompt
from showtable.tools.checkpoints import as_text, load_once, load_weights, pretrained, turn
from showtable.tools.errors import ShowTableError, require

_OPEN, _CLOSE = "<think>", "</think>"


class Rewriting(NamedTuple):
    rationale: str
    description: str


def instructions() -> list[str]:
    """The ways of asking that training varies. The agent uses the first."""
    return prompt("rewriter_instructions").splitlines()


def request_tokens(tokenizer: Any, table: str, topic: str, instruction: str) -> list[int]:
    content = prompt("rewriter_request", instruction=instruction, topic=topic, table=table.strip())
    messages = [
        {"role": "system", "content": prompt("rewriter_system")},
        {"role": "user", "content": as_text(content, tokenizer)},
    ]
    return list(tokenizer.apply_chat_template(messages, add_generation_prompt=True)["input_ids"])


def reply_text(rewriting: Rewriting) -> str:
    """The reply in Qwen3's thinking format."""
    return f"{_OPEN}\n{rewriting.rationale}\n{_CLOSE}\n\n{rewriting.description}"


def reply_tokens(tokenizer: Any, rewriting: Rewriting) -> list[int]:
    text = reply_text(Rewriting(*(as_text(part, tokenizer) for part in rewriting)))
    return [*tokenizer.encode(text, add_special_tokens=False), tokenizer.eos_token_id]


def parse_reply(text: str) -> Rewriting:
    rationale, closed, description = text.partition(_CLOSE)
    if not closed and not text.lstrip().startswith(_OPEN):
        return Rewriting("", text.strip())
    return Rewriting(rationale.strip().removeprefix(_OPEN).strip(), description.strip())


@dataclass
class Rewriter:
    model: Any
    tokenizer: Any
    max_tokens: int

    def rewrite(self, table_markdown: str, topic: str) -> Rewriting:
        """Raises ShowTableError rather than return a description that was cut short."""
        with turn:
            request = request_tokens(self.tokenizer, table_markdown, topic, instructions()[0])
            if len(request) >= self.max_tokens:
                raise ShowTableError(
                    f"The table takes {len(request)} tokens; the rewriter reads at most {self.max_tokens}."
                )
            [(text, finished)] = self.complete([request], [self.max_tokens - len(request)])
        if not finished:
            raise ShowTableError(f"The rewriter had not finished at its limit of {self.max_tokens} tokens.")
        rewriting = parse_reply(text)
        if not rewriting.description:
            raise ShowTableError("The rewriter gave no description.")
        return rewriting

    def complete(self, requests: Sequence[list[int]], rooms: Sequence[int]) -> list[tuple[str, bool]]:
        """The greedy reply to each request, and whether it ended within its room.

        `generate` would keep computing the finished replies of a batch until its longest was done.
        """
        torch, end = require("torch", "train"), self.tokenizer.eos_token_id
        batch = self.tokenizer.pad({"input_ids": list(requests)}, padding_side="left", return_tensors="pt")
        tokens, mask = (batch[name].to(self.model.device) for name in ("input_ids", "attention_mask"))
        replies: list[list[int]] = [[] for _ in requests]
        live, cache = list(range(len(requests))), None
        with torch.inference_mode():
            while live:
                positions = (mask.cumsum(dim=1) - 1).clamp(min=0)[:, -tokens.shape[1] :]
                inputs = {"input_ids": tokens, "attention_mask": mask, "position_ids": positions}
                output = self.model(**inputs, cache=cache, use_cache=True, logits_to_keep=1)
                tokens, cache = output.logits.argmax(dim=-1), output.cache
                for index, token in zip(live, tokens.flatten().tolist(), strict=True):
                    replies[index].append(token)
                going = [
                    n for n, i in enumerate(live) if replies[i][-1] != end and len(replies[i]) < rooms[i]
                ]
                if len(going) < len(live):
                    live, tokens, mask = [live[n] for n in going], tokens[going], mask[going]
                    cache.batch_select_indices(mask.new_tensor(going))
                mask = torch.nn.functional.pad(mask, (0, 1), value=1)
        return [(self.tokenizer.decode([t for t in reply if t != end]), end in reply) for reply in replies]


def open_rewriter(source: str | Path, max_tokens: int, bf16: bool = False) -> Rewriter:
    """Any chat model as a rewriter, trained or not."""
    tokenizer = pretrained("AutoTokenizer", source)
    tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
    return Rewriter(load_weights("AutoModelForCausalLM", source, bf16), tokenizer, max_tokens)


def load_rewriter(path: str | Path) -> Rewriter:
    """What `showtable train rewriter` wrote, loaded once a process."""
    return load_once(path, "rewriter", lambda folder, card: open_rewriter(folder, card.max_tokens))

/** What a seat sees, as the protocol of docs/exec.md writes it. */
import {
  cardName,
  DRAW,
  type ExplodingEvent,
  type ExplodingView,
  type GuessView,
  type Move,
  type SnapView,
} from 'snaplab/strategy';

function bySeat<Item>(players: number, read: (seat: number) => Item): Item[] {
  const items: Item[] = [];
  for (let seat = 1; seat <= players; seat++) items.push(read(seat));
  return items;
}

export function moveName(move: Move): string {
  return move === DRAW ? 'draw' : cardName(move);
}

export function explodingView(view: ExplodingView): object {
  const moves = view.moves();
  const pile: string[] = [];
  for (let i = 0; i < view.pileSize; i++) pile.push(cardName(view.pileCard(i)));
  return {
    seat: view.seat,
    turn: view.turn,
    hand: view.hand().map(cardName),
    top: cardName(view.top),
    pile,
    leader: view.leader || null,
    hand_sizes: bySeat(view.players, (seat) => view.handSize(seat)),
    stock_size: view.stockSize,
    moves: moves.map(moveName),
    winning_moves: moves.filter((move) => view.wins(move)).map(moveName),
  };
}

export function explodingEvent(event: ExplodingEvent): object {
  if (event.type === 'play') return { ...event, card: cardName(event.card), leader: event.leader || null };
  if (event.type !== 'reshuffle') return event;
  return { type: event.type, turn: event.turn, cards: event.cards.map(cardName), drawn_before: event.drawnBefore };
}

export function snapView(view: SnapView): object {
  const { players } = view;
  return {
    seat: view.seat,
    turn: view.turn,
    just_turned: view.justTurned,
    match_rank: view.matchRank || null,
    piles_showing: view.pilesShowing,
    pool_size: view.poolSize,
    pool_top: view.poolTop || null,
    in: bySeat(players, (seat) => view.isIn(seat)),
    tops: bySeat(players, (seat) => view.top(seat) || null),
    face_up: bySeat(players, (seat) => view.faceUp(seat)),
    face_down: bySeat(players, (seat) => view.faceDown(seat)),
  };
}

export function guessView(view: GuessView): object {
  const { players } = view;
  return {
    ...snapView(view),
    turning: bySeat(players, (seat) => view.isTurning(seat)),
    next: bySeat(players, (seat) => view.next(seat) || null),
    quiet_turns: view.quietTurns,
  };
}

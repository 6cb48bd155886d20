export default {
  name: 'pure-chooser',
  description: 'Always takes its first, or its last, legal move.',
  family: 'exploding-snap',
  params: { last: { type: 'boolean', default: false, help: 'the last move, which is a draw where that is allowed' } },
  pure: true,
  create: ({ params }) => ({ choose: (view) => view.move(params.last ? view.moveCount - 1 : 0) }),
};

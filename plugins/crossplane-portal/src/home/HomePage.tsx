/** These once narrowed the offerings at this address, and still do. */
const OFFERINGS_PARAMETERS = ['q', 'category', 'component'];

function Home() {
  const t = useT();
  return (
    <>
      <QuickRequests />
      <Columns aside>
        {/* First on a phone, and beside the resources on a wide screen. */}
        <Box order={{ md: 2 }} minWidth={0}>
          <NeedsYou />
        </Box>
        <TeamResources title={t('home.resources')} />
      </Columns>
    </>
  );
}

export function HomePage() {
  const [search] = useSearchParams();
  return OFFERINGS_PARAMETERS.some(name => search.has(name)) ? (
    <OfferingsPage />
  ) : (
    <Home />
  );
}
